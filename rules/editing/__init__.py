"""What editors need: accounts, histories, pictures, and content as files."""
