"""What surrounds a page for its readers: the cache, menus, search, and copies for offline."""
