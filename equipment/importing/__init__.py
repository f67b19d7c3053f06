"""Equipment and characters, in and out. An import is read, planned, shown, and only then saved."""
