"""The room: guests take part from their phones. It has no widget in it. Start at `room.py`."""
