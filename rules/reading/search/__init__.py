"""Site search, which answers a question with the sentence or table row that settles it."""
