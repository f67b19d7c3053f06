"""Commands that `sictransit.cli` loads on demand. Each has `main(argv) -> int`."""
