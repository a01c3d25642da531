"""What happened in a game: the history tree, and the file that it is saved in."""
