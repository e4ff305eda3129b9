"""Measuring bots and tips over many games, on all cores. None of it needs a database."""
