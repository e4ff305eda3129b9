"""Playing: the games, the rooms, and the doors into them."""
