"""`python -m benchmarks.stalls`: the worst delay of a move, while the site does something large."""
