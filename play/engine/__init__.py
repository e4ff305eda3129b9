"""The games, in plain Python: no Django, no clock, no I/O and no global random."""
