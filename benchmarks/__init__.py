"""Load, speed and faults, on real servers that these scripts start on loopback and stop again."""
