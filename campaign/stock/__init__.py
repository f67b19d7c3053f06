"""Ready-made opposition, in a data file for each era. The figures are our own. Needs no Django."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

# Each era, by the rule set whose starter table has its gear.
ERAS = {"gloria-mundi": "Roman", "forum": "Modern"}
BEASTS = "Beasts"


class Entry(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    # Other words that find it.
    also: str = ""
    era: str = ""


class Fighter(Entry, kw_only=True):
    plural: str = ""
    kind: str = "mortal"
    clan: str = ""
    generation: int = 13
    willpower: int = 4
    dodges: str = "never"
    traits: dict[str, int]
    health_track: list[int] = []
    weapon: str = ""
    armor: str = ""
    shield: str = ""
    carried: list[str] = []
    # Another stock fighter, where the rules have mounts.
    rides: str = ""


class Group(Entry, kw_only=True):
    members: dict[str, int]


class Era(Struct, forbid_unknown_fields=True):
    fighters: list[Fighter]
    groups: list[Group] = []
    # What its fighters have that no starter table does, as records of the same form.
    items: list[dict[str, object]] = []


@cache
def era(name: str) -> Era:
    data = msgspec.toml.decode((files(__name__) / f"{name.lower()}.toml").read_bytes(), type=Era)
    for entry in (*data.fighters, *data.groups):
        entry.era = name
    return data
