"""The rules: plain Python, with no Django and no I/O. Start at `apply`."""
