"""Typed stat blocks: `Titus: Str 3, Dex 4, Melee •••, Celerity 2, 10th gen, gladius`."""

import re

from campaign.importing.cells import EMPTY_DOTS, FULL_DOTS, key, vocabulary
from campaign.importing.drafts import CHOICES, FIELD_WORDS, FIGURES, PLACES, TRAIT_WORDS, Draft, listed
from campaign.importing.files import MOST_ROWS, TOO_MANY_ROWS, Unreadable, quoted

RATED_WORDS = TRAIT_WORDS | {word: meaning for word, meaning in FIELD_WORDS.items() if meaning in FIGURES}
SECTIONS = vocabulary(
    {
        "attributes": "physical,social,mental,stats,traits",
        "abilities": "talents,skills,knowledges",
        "disciplines": "virtues,powers",
    }
)
# Lines of a printed sheet that no fight needs.
ASIDES = vocabulary(
    {
        "clan": "sire,sect,nature,demeanor,demeanour,concept,embrace,apparent age,age,player,chronicle",
        "backgrounds": "merits,flaws,haven,image,history,roleplaying hints,health,health levels",
    }
)
OTHER_CREATURES = ("werewolf", "garou", "lupine", "mage", "wraith", "changeling", "demon", "mummy", "spirit")

MOST_LOOSE = 100

DOTS = FULL_DOTS + EMPTY_DOTS
RATED = re.compile(
    rf"""(?P<label>[^\W\d_](?:[^\W\d]|[ ./-](?=[^\W\d])){{0,30}})\.?[ ]?
    (?P<early>\([^()]*\))?[ ]?(?:[:=]|-[ ])?[ ]?
    (?P<rating>\d+(?:st|nd|rd|th)?(?:[ ]?/[ ]?\d+)?(?![.]?\d|\w|[ ]?[-+][ ]?\d)|[{DOTS}](?:[ ]?[{DOTS}])*)[ ]?
    (?P<late>\([^()]*\))?[ ./]*""",
    re.VERBOSE | re.IGNORECASE,
)
AFTER_NAME = re.compile(rf"(?i) [-–—] | (?=str(?:ength)? ?[\d{DOTS}]|\d+th[ -]gen)")
GENERATION = re.compile(r"(?i)\b(\d+)(?:(?:st|nd|rd|th)[ -]?|-?)gen(?:eration)?\b\.?|^(\d+) gen(?:eration)?$")


def read_stat_blocks(text: str) -> list[Draft]:
    """A name starts a character: after a blank line, before a colon, or as `Name:`."""
    lines = text.split("\n")
    if sum(bool(line.strip()) for line in lines) > MOST_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    drafts = [Draft("Line 1")]
    fresh = True
    for number, line in enumerate(lines, 1):
        line = _without_markup(line)
        if not line:
            fresh = True
            continue
        try:
            name, rest = _named(line, fresh=fresh and bool(drafts[-1].traits or not drafts[-1].name))
            if name:
                if drafts[-1].traits or drafts[-1].name:
                    drafts.append(Draft(""))
                drafts[-1].place = f"Line {number}"
                drafts[-1].take("name", name)
            _line(drafts[-1], rest)
        except ValueError as cause:
            raise Unreadable(f"Line {number}: {cause}") from None
        fresh = False
    return _with_ratings(drafts)


def _with_ratings(drafts: list[Draft]) -> list[Draft]:
    """A paragraph of prose looks like a name with nothing under it."""
    kept = [draft for draft in drafts if draft.traits or draft.fields.keys() & FIGURES]
    for draft in drafts:
        if kept and draft.name and not (draft.traits or draft.fields.keys() & FIGURES):
            kept[-1].remarks.append(f"{draft.place} has no ratings, and was not read: {quoted(draft.name)}.")
    return kept


def _without_markup(line: str) -> str:
    """Forum posts bring bold type and bullets with them. Asterisks after a space are dots."""
    line = " ".join(line.split())
    line = re.sub(r"\*\*([^\W\d][^*]{0,60}[^\s*])\*\*|\[/?[biu]\]", lambda found: found[1] or "", line)
    return re.sub(r"^(#+|[-*•>]) |^[-=_]{3,}$", "", line)


def _named(line: str, *, fresh: bool) -> tuple[str, str]:
    """The name that opens this line, if one does, and the rest."""
    label, colon, rest = line.partition(":")
    word = key(label[:200])
    if colon and FIELD_WORDS.get(word) == "name":
        name, *more = listed(rest) or [""]
        return (name, ", ".join(more)) if any(map(_is_stat, more)) else (rest.strip(), "")
    if word in SECTIONS or word in ASIDES or word in FIELD_WORDS or word in TRAIT_WORDS:
        return "", line
    if colon and len(label) <= 60 and not any(map(_is_stat, listed(label))):
        if any(map(_is_stat, listed(rest))) and (fresh or _has_attribute(rest)):
            return label.strip(), rest
        return (label.strip(), "") if fresh and not rest else ("", line)
    first, *more = listed(line) or [""]
    first, *after = AFTER_NAME.split(first, maxsplit=1)
    if (aside := re.fullmatch(r"([^()]+)\(([^()]+)\)", first)) and any(map(_is_stat, listed(aside[2]))):
        first, after = aside[1].strip(), [aside[2], *after]
    if len(first) > 60 or _is_stat(first) or key(first) in RATED_WORDS:
        return "", line
    return (first, ", ".join(after + more)) if fresh or _has_attribute(", ".join(more)) else ("", line)


def _has_attribute(text: str) -> bool:
    return bool(re.search(r"(?i)\b(str|strength)\b", text))


def _is_stat(phrase: str) -> bool:
    first_word = key(re.split(r"[\s:=\d]", phrase, maxsplit=1)[0])
    found = RATED.match(phrase)
    return bool(
        (found and key(found["label"]) in RATED_WORDS)
        or (first_word in RATED_WORDS and re.search(r"\d", phrase))
        or GENERATION.search(phrase)
        or key(phrase) in (*CHOICES["kind"], *OTHER_CREATURES)
    )


def _line(draft: Draft, line: str) -> None:
    label, colon, rest = line.partition(":")
    meaning = FIELD_WORDS.get(key(label)) if colon else None
    if meaning in ("notes", "specialties") or (meaning in PLACES and ":" not in rest):
        gear = [entry for entry in listed(rest) if not _is_stat(entry)] if meaning in PLACES else [rest]
        draft.take(meaning or "", ", ".join(gear).strip())
        line = ", ".join(filter(_is_stat, listed(rest))) if meaning in PLACES else ""
    elif colon and key(label) in ASIDES and not any(map(_is_stat, listed(rest))):
        draft.remarks.append(f"Not used: {quoted(line)}.")
        return
    for phrase in listed(line):
        read_phrase(draft, phrase)
    if len(draft.loose) > MOST_LOOSE:
        raise ValueError(f"more than {MOST_LOOSE} phrases here are not ratings. Is this a stat block?")


def read_phrase(draft: Draft, phrase: str) -> None:
    label, colon, rest = (part.strip() for part in phrase.partition(":"))
    if key(label) in SECTIONS:
        phrase = rest
    elif colon and key(label) in FIELD_WORDS and not (key(label) in RATED_WORDS and RATED.match(phrase)):
        draft.take(FIELD_WORDS[key(label)], rest.removesuffix("."))
        return
    if found := GENERATION.search(phrase):
        draft.take("generation", found[1] or found[2])
        phrase = f"{phrase[: found.start()].strip()} {phrase[found.end() :].strip()}".strip()
    # Commas are optional: "Str 3 Dex 4".
    while (found := RATED.match(phrase)) and (
        key(found["label"]) in RATED_WORDS or found.end() < len(phrase)
    ):
        if meaning := RATED_WORDS.get(key(found["label"])):
            aside = found["early"] or found["late"] or ""
            draft.take(meaning, f"{found['rating']} {aside}".strip())
        else:
            draft.loose.append(found[0].strip())
        phrase = phrase[found.end() :]
    word = key(phrase)
    if word in OTHER_CREATURES:
        raise ValueError(f"{quoted(phrase)} is not a vampire, ghoul or mortal.")
    if meaning := next((name for name in ("kind", "role", "pronoun") if word in CHOICES[name]), None):
        draft.take(meaning, phrase)
    elif _is_stat(phrase):
        raise ValueError(f"{quoted(phrase)} is not a rating. Write a whole number or dots, as in “Str 3”.")
    elif word:
        draft.loose.append(phrase.removesuffix("."))
