"""What sort of weapon a row of a printed chart is, since charts say so only by their columns and names."""

import re
from collections.abc import Mapping
from typing import Any

from campaign.importing.cells import is_blank, key, whole
from campaign.importing.lexicon import keys
from campaign.importing.rows import Row

COLUMNS = ("range", "rate", "clip")
# What a Type column may hold in place of a type of damage.
SORTS = keys(
    "weapon,armor,armour,shield,melee,brawl,blunt,edged,blade,ranged,thrown,bow,crossbow,firearm,firearms,"
    "gun,pistol,handgun,revolver,rifle,shotgun,smg"
)
SAYS_SORT = re.compile(
    r"melee|brawl|ranged|throw(n|ing)|((cross)?bow|firearm|(hand|shot)?gun|pistol|revolver|rifle|smg)s?"
)
CROSSBOWS = re.compile(r"cross ?-?bow|arbalest|spear ?gun|flame ?-?thrower")
BOWS = re.compile(r"(?<!\bel)bows?\b")
THROWN = re.compile(
    r"\b(throw(n|ing)|sling(shot)?|javelin|dart|shuriken|grenade|molotov|bomb|rock|bolas?|blowgun)s?\b"
)
# Held or thrown: only a Range says which.
THROWABLE = re.compile(r"\b(spear|pilum|harpoon|axe?|hatchet|tomahawk|knife|dagger|boomerang|net)s?\b")
GUNS = re.compile(r"\b(pistol|revolver|rifle|carbine|musket|smg|firearm|\w*gun)s?\b(?! ?-?(butt|whip|stock))")
CLOSE = re.compile(r"(melee|close|touch|reach|hand|[012]\b(?![-/,]\d|\.\d+e)).*")
# Columns that no rule reads, which a new item keeps in its notes.
KEPT = keys("conceal,concealment,concealability,conc,example,examples")
CONCEALMENT = re.compile(r"(?i)[PJTNL](/[PJTNL])?|pocket|jacket|trench ?(coat)?|coat|cloak|no|yes|not? \w+")
FIGURES = keys("cost,price,weight,minstr,minstrength,minimumstrength,strengthrequired,hands")
FIGURE = re.compile(r"[$£€+-]?[\d.,/]+( ?(lbs?|kg|oz|gp|sp|cp))?\.?|[•●○*]+|[A-Za-z]+")
DISTANCE = re.compile(
    r"(?i)(str(ength)? ?[x×*] ?)?\d[\d.,e]*( ?[-+/x×] ?\d+)*( ?\(\d+\))?"
    r" ?(yds?|yards?|m|meters?|ft|feet|rounds?|rds|['’\"]|[x×] ?str(ength)?)?\.?"
    r"|melee|close|touch|reach|hand|thrown|short|medium|long|special|varies|belt|auto|semi"
)
# A note that says one of these is about some targets, or some of the time.
CONDITIONAL = re.compile(
    r"(?i)\b(vampires?|kindred|cainites?|mortals?|against|versus|unless|if|when|may|can)\b"
)
DENIAL = re.compile(
    r"(?i)\b(no|non|not|never|neither|nor|without|cannot|cant|lacks?|lacking|unable|incapable|impossible|"
    r"disabled|removed|unavailable|useless|except|instead of|rather than)\b|n['’]t\b|\bw/o\b|\bn/a\b"
)


def affirms(words: str | re.Pattern[str], text: str) -> bool:
    """Whether the words stand in a clause that denies nothing."""
    return any(re.search(words, clause) and not DENIAL.search(clause) for clause in _clauses(text))


def _clauses(text: str) -> list[str]:
    parts = re.split(r"(?i)[.;]|\bbut\b|(?=\([^()]{4}|\b(?:with no|without|instead of|rather than)\b)", text)
    # One "no" covers a whole list: "no bursts, sprays or full auto".
    return [
        clause
        for part in parts
        for clause in ([part] if re.search(r"(?i)\bn?or\b", part) else part.split(","))
    ]


def said_by(footnote: str) -> dict[str, Any]:
    """The fields that a footnote gives to each item with its mark."""
    first = re.split(r"(?<=\.) ", footnote)[0].lower()
    types = {word for word in ("bashing", "lethal", "aggravated") if affirms(word, first)}
    if affirms(r"\b(blunt|bludgeon)", first):
        return {"damage_type": "bashing"}
    if affirms(r"\b(stak(e|es|ing)|paraly[sz]e)\b", first):
        return {"stake": True}
    return {"damage_type": types.pop()} if len(types) == 1 and not CONDITIONAL.search(first) else {}


def _as_typed(text: str) -> str:
    """A spreadsheet may save 20 as "20.0"."""
    try:
        return str(whole(text, 0, 10**6))
    except ValueError:
        return text


def as_notes(row: Row, left: Mapping[str, str]) -> str:
    """What the chart says of an item that no field holds."""
    cells = {row.headings[name]: text for name, text in left.items()}
    cells |= {title: text for title, text in row.others.items() if key(title) in KEPT}
    figures = ", ".join(
        f"{title.capitalize()} {_as_typed(text)}" for title, text in cells.items() if not is_blank(text)
    )
    return " ".join(" ".join([f"{figures}." if figures else "", *row.footnotes.values()]).split())


def is_sort(text: str) -> bool:
    return not SORTS.isdisjoint(map(key, [text, *text[:60].split()]))


def sort_of(row: Row) -> str:
    """What the chart calls this weapon: in a column, in the heading of the names, or in a title."""
    columns = (row.cells.get(name, "") for name in ("sort", "damage_type"))
    # A clip says more than a title, which may be only the example under the row before.
    title = row.title if is_blank(row.cells.get("clip", "")) else ""
    for text in (*columns, row.headings["name"], title):
        words = re.findall(r"[a-z]+", text[:100].lower())
        said = {word for word in words if SAYS_SORT.fullmatch(word) and affirms(word, text[:100].lower())}
        # "Melee and thrown weapons" says nothing of any one of them.
        if len(said) == 1 and len(words) <= 4 and "and" not in words and "&" not in text:
            return str(said.pop())
    return ""


def likely(fields: Mapping[str, Any], row: Row) -> dict[str, Any]:
    """The fields that the row suggests. What its own columns state always wins."""
    if (
        fields.get("dice") is None
        or fields.get("ranged") is False
        or fields.get("ability") in ("melee", "brawl")
    ):
        return {}
    given = {name: text.lower() for name in COLUMNS if not is_blank(text := row.cells.get(name, ""))}
    sort = sort_of(row)
    if (CLOSE.fullmatch(given.get("range", "")) and "clip" not in given) or sort in ("melee", "brawl"):
        return {}
    # A table that names each weapon's Ability is one of ours, and means what it leaves out.
    if "ability" in fields and not given:
        return {}
    words = f"{fields['name'].lower()}; {sort}"
    for names, ability in ((CROSSBOWS, "firearms"), (BOWS, "archery"), (THROWN, "athletics")):
        if affirms(names, words):
            return {"ranged": True, "ability": ability}
    if "range" in given and THROWABLE.search(words) and not GUNS.search(words) and "clip" not in given:
        return {"ranged": True, "ability": "athletics"}
    if not fields["adds_strength"] and (given or GUNS.search(words)):
        return {"ranged": True, "gun": fields.get("ability", "firearms") == "firearms", "ability": "firearms"}
    return {"ranged": True, "ability": "athletics"} if "range" in given or sort == "ranged" else {}
