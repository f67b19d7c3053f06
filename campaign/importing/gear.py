"""Finds the gear that a file names in the campaign's own table, whose figures always win."""

import re
from collections.abc import Iterable

from campaign.importing.cells import key, nearest
from campaign.importing.details import Piece
from campaign.importing.drafts import Draft
from campaign.importing.files import quoted
from equipment.models import Item

# The field that an item needs to go in each place, in the order that loose gear tries them.
NEEDS = {"shield": "dodge_dice", "armor": "soak", "weapon": "dice"}
SPELLINGS = {"lt": "light", "hvy": "heavy", "armour": "armor", "pila": "pilum", "knives": "knife"}
COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5", "a pair of": "2"}
MOST_CARRIED = 50
MOST_HINTS = 20
# Gear has no line of its own, and goes last in the details.
AFTER_ALL = 10**9

Kit = dict[str, list[Item]]
# Remarks, each with its line in the file, or 0.
Notes = list[tuple[int, str]]


def _place_of(item: Item, asked: str, new: Kit, old: Kit, remarks: list[str]) -> str:
    fits = [fit for fit, field in NEEDS.items() if getattr(item, field) is not None]
    if asked in NEEDS and asked not in fits:
        remarks.append(f"{item} is no {asked}, so it is carried.")
    place = asked if asked in (*NEEDS, "carried") else next(iter(fits), "carried")
    # A list of gear fills an empty hand, but takes nothing out of a full one.
    is_taken = bool(new.get(place)) or (asked == "gear" and (place in new or bool(old.get(place))))
    return place if place in fits and not is_taken else "carried"


def _words(name: str) -> frozenset[str]:
    """Order and plurals aside, so that "Pistol (lt.)" is a Light Pistol."""
    found = (key(word) for word in re.findall(r"\w+", name[:100]))
    return frozenset(
        SPELLINGS.get(w, w).removesuffix("s") for w in found if w not in ("a", "an", "the", "and")
    )


class Armory:
    def __init__(self, items: Iterable[Item]) -> None:
        self.by_name = {item.name.lower(): item for item in items}
        self.by_key = {key(name): item for name, item in self.by_name.items()}
        self.by_words = {_words(name): item for name, item in self.by_name.items()}
        self.by_word: dict[str, set[str]] = {}
        for name in self.by_name:
            for word in _words(name):
                self.by_word.setdefault(word, set()).add(name)
        # A hint searches the whole table, so a long file gets only its first few.
        self.hints: dict[str, str] = {}

    def has(self, name: str) -> bool:
        missing: list[str] = []
        return bool(self._listed(name, [], missing, loose=True)) and not missing

    def kit(self, draft: Draft, old: Kit, notes: Notes, kept: list[Piece]) -> Kit:
        """A sheet's gear after the import. A place that the file does not speak of is left alone."""
        new: Kit = {place: [] for place, names in draft.gear.items() if not names and place != "gear"}
        wanted = [
            (0, place, name, "Gear") for place in (*NEEDS, "carried") for name in draft.gear.get(place, [])
        ]
        wanted += [(line, "", name, under) for line, name, under in draft.loose]
        wanted += [(0, "gear", name, "Gear") for name in draft.gear.get("gear", [])]
        for line, place, name, under in wanted:
            said: list[str] = []
            missing: list[str] = []
            for item in self._listed(name, said, missing, loose=not place):
                new.setdefault(_place_of(item, place, new, old, said), []).append(item)
            notes += [(line, remark) for remark in said]
            kept += [Piece(line or AFTER_ALL, text, under) for text in missing]
        if "carried" in new:
            # What the sheet already has in hand is not a second one.
            for place in NEEDS.keys() - new.keys():
                for item in old.get(place, []):
                    if item in new["carried"]:
                        new["carried"].remove(item)
            if len(new["carried"]) > MOST_CARRIED:
                notes.append((0, f"Only the first {MOST_CARRIED} carried items were kept."))
                del new["carried"][MOST_CARRIED:]
        return {place: items for place, items in (old | new).items() if items}

    def _listed(self, text: str, remarks: list[str], missing: list[str], *, loose: bool) -> list[Item]:
        """ "Scutum and Gladius" is two items, unless the table has one of that name."""
        names = [name for name in re.split(r"(?i)(?:^| )(?:and|&|with|plus) (?![^(]*\))", text[:300]) if name]
        if (
            len(names) < 2
            or len(text) > 300
            or self._exactly(text)
            or (loose and not any(map(self._roughly, names)))
        ):
            names = [text]
        return [item for name in names for item in self._several(name, remarks, missing, loose=loose)]

    def _several(self, name: str, remarks: list[str], missing: list[str], *, loose: bool) -> list[Item]:
        written = name
        numbered = re.sub(
            f"(?i)^({'|'.join(COUNTS)}) ", lambda found: f"{COUNTS[found[1].lower()]} ", name, flags=re.ASCII
        )
        counted = re.fullmatch(r"([1-9]) ?[x×]? (.+)|(.+) \(?[x×] ?([1-9])\)?", numbered[:100])
        if counted and name.lower() not in self.by_name:
            name, count = counted[2] or counted[3], int(counted[1] or counted[4])
        else:
            count = 1
        if item := self._exactly(name):
            return [item] * count
        if item := self._roughly(name):
            remarks.append(f"{quoted(name)} was taken as {item}.")
            return [item] * count
        missing.append(written)
        if name not in self.hints and len(self.hints) < MOST_HINTS:
            self.hints[name] = nearest(name, self.by_name)
        fault = "was not understood" if loose else "is not in the equipment table, and is kept as text"
        remarks.append(f"{quoted(name)} {fault}.{self.hints.get(name, '')}")
        return []

    def _exactly(self, name: str) -> Item | None:
        return self.by_name.get(name.lower()) or (self.by_key.get(key(name)) if key(name) else None)

    def _roughly(self, name: str) -> Item | None:
        for words in filter(None, (_words(name), _words(name.partition("(")[0]))):
            if words in self.by_words:
                return self.by_words[words]
            # "Segmentata" will do, but not "sword" where there are three.
            having = set.intersection(*(self.by_word.get(word, set()) for word in words))
            if len(having) == 1:
                return self.by_name[having.pop()]
        return None
