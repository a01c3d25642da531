"""What guests see of each kind of board, and what they may do there."""
