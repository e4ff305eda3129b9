"""The process: its server, workers, limits and outages, the site's address, and backups."""
