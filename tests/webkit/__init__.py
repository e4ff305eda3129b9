"""Safari's engine, which `make webkit` drives."""
