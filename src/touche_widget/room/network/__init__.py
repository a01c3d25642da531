"""The server, and the address at which it is found. Nothing here knows the game."""
