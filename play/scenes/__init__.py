"""What each game's table shows and says, made from one seat's view. Templates draw it."""
