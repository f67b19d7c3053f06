"""Fight files: a fight written down. Reading, replaying and writing them needs no database."""

from combat.fightfile.errors import Unreadable
from combat.fightfile.playing import replay
from combat.fightfile.reading import FightFile, parse, read
from combat.fightfile.text import dumps
from combat.fightfile.writing import export

__all__ = ["FightFile", "Unreadable", "dumps", "export", "parse", "read", "replay"]
