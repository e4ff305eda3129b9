"""The pages and forms of play: thin doors into `tables`."""
