"""A whole campaign as one versioned JSON file. It holds no key, seat or account."""

from combat.archive.layout import BadArchive
from combat.archive.reading import read
from combat.archive.restoring import restore
from combat.archive.writing import export

__all__ = ["BadArchive", "export", "read", "restore"]
