"""Who is at this browser: guests, their names and their sign-in links."""
