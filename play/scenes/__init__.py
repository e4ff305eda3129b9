"""What each game's table says and shows, worked out from one seat's view."""
