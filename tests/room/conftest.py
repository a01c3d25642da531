import pytest

from touche_widget.room import sharing
from touche_widget.room.network import addresses


@pytest.fixture(autouse=True)
def only_on_loopback(monkeypatch, caplog):
    """No test listens on a real network, leaves a room open, or has the server log an error."""
    monkeypatch.setattr(addresses, "EVERYWHERE", addresses.LOOPBACK)
    yield
    for room in sharing.open_rooms():
        room.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname != "INFO"] == []
