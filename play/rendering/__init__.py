"""A table or a replay, for one viewer, as HTML."""
