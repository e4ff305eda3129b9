"""What each address and form costs the server, on a new site and on a large one."""
