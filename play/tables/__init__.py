"""All that changes a room.

A change is a plain function from one `Table` to the next (`seating`, `dealing`, `moves`, `deadlines`).
`store.change` runs one, commits it and announces it.
"""
