"""Load and faults, against servers that these programs start on this machine."""
