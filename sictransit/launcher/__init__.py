"""Everything around the site: its home folder, its PostgreSQL, its backups and its web server."""
