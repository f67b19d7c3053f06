"""What a stat block's phrases say: `Melee ••• (swords)`, `Str/Dex/Sta 4/3/3`, `10th gen Brujah`."""

import re

from campaign.importing import lexicon
from campaign.importing.cells import EMPTY_DOTS, FULL_DOTS, key, listed
from campaign.importing.facts import (
    BONUS,
    GENERATION_DOTS,
    HINT,
    KEPT,
    LOOSE,
    LOW_GENERATION,
    OTHER_CREATURE,
    OTHER_TRAIT,
    UNREAD,
    Fact,
    all_understood,
    is_rating,
    is_understood,
    put_under,
)
from campaign.importing.lexicon import CHOICES, FILLERS, RATED_WORDS, SECTIONS
from combat.engine import traits

DOTS = FULL_DOTS + EMPTY_DOTS
RATED = re.compile(
    rf"""(?P<label>[^\W\d_](?:[^\W\d]|(?:[ .'’-]|\.[ ]|[ ]?/[ ]?)(?=[^\W\d])){{0,50}})\.?[ ]?
    (?P<early>\([^()]*[^\W\d][^()]*\))?(?:[ ]?[:=]|[ ]?[–—]|[ ]-[ ]|(?<![ ])-)?[ ]?
    (?P<open>[(\[])?
    (?P<rating>\d+(?:st|nd|rd|th)?(?:[ ]?/[ ]?\d+)*+(?![.]?\d|\w|[ ]?-[ ]?\d(?!\d?th)|[ ]dice)
        |[{DOTS}](?:[ ]?[{DOTS}])*+)
    (?(open)[)\]])
    (?:[ ](?:dots?|points?|pts?)\b|(?P<rate>(?:[ ]per[ ]|/)(?:turn|round))
        |(?P<again>(?<=\d)[ ]?[{DOTS}]++|(?<=[{DOTS}])[ ]\d+(?![\w/])))?
    (?P<bonus>[ ]?\+[ ]?\d+(?![\w.+])(?:[ ](?:from|with|for|w/)(?=[ ]))?
        (?:[ ](?:celerity|cel|fortitude|fort|potence|pot|blood|vitae|armou?r)\b(?![ :]*[\d{DOTS}]))?)?[ ]?
    (?P<late>\([^()]*\)|\[[^\[\]]*\])?(?P<end>(?:[ ./–—&-]|\+(?=[ ]))*)""",
    re.VERBOSE | re.IGNORECASE,
)
GENERATION = re.compile(
    rf"(?i)\b(?:(\d+)(?:(?:st|nd|rd|th)[ -]?|-?)|^(\d+) (?=\w+$)|({'|'.join(lexicon.ORDINALS)})[ -])"
    r"gen(?:eration)?\b\.?"
)
IN_WORDS = re.compile(rf"(?i)(\D+?):? ({'|'.join(lexicon.NUMBERS)})(?: dots?)?\.?")
TIMES = re.compile(r"(?<=[\w)]):? (?:[xX×] ?(\d)\b|\([xX×] ?(\d)\)|[*•·] (\d)$)|(?<=[a-z]) ?× ?(\d)\b")
# A dash or a slash between phrases: "Nosferatu - Gen 10".
BREAK = re.compile(r" [-–—/] (?=[^\W\d]|\d+(?:th)?[ -]?gen)(?![^()]*\))", re.IGNORECASE)
# Ratings under such a label are not the character's own: "In Horrid Form: Str 6".
ALTERED = re.compile(r"(?i)\b(form|frenzy|frenzied|boosted|buffed|pumped|when|while|with|after)\b")
# Nor are those that such a word goes with: "(needs Strength 3)".
HEDGED = re.compile(
    rf"{ALTERED.pattern}|\b(if|needs?|requires?|was|were|formerly|planned|wants?|min|minimum|not|vs|against|sire)\b"
)
LEFT = {"willpower_rating": "willpower", "blood_pool": "blood"}
MOST_BACKGROUND = 5
LONGEST_SPECIALTY = 60


def facts_in(text: str, section: str = "") -> list[Fact]:
    phrases = [phrase for entry in listed(text) for phrase in _parted(" ".join(entry.split()))]
    labels = (key(found["label"]) for phrase in phrases if (found := RATED.match(phrase)))
    if any(label in lexicon.BACKGROUNDS for label in labels):
        section = "backgrounds"
    facts: list[Fact] = []
    for at, phrase in enumerate(phrases):
        said = _phrase(phrase, section)
        if _opens_another_list(phrase, said):
            return [*facts, *said, *(Fact(UNREAD, rest) for rest in phrases[at + 1 :])]
        facts += said
    return facts


def _opens_another_list(phrase: str, said: list[Fact]) -> bool:
    """A label that was not understood is over all that follows: "Horse: Athletics 3, Brawl 1"."""
    label, colon, rest = phrase.partition(":")
    if not colon or any(map(is_understood, said)) or re.search(rf"^ ?[\d{DOTS}]", rest):
        return False
    found = RATED.match(rest.strip())
    is_rated = found and key(found["label"]) in RATED_WORDS
    return bool(is_rated) or not lexicon.NOT_ITS_OWN.isdisjoint(words_of(label))


def words_of(text: str) -> list[str]:
    return [key(word) for word in re.findall(r"[^\W\d_]+", text)]


def _parted(entry: str) -> list[str]:
    """A break after a trait's name parts nothing: "Melee - three", "Str / Dex / Sta"."""
    phrases, start = [], 0
    for found in BREAK.finditer(entry):
        before = entry[start : found.start()]
        if key(before.rpartition("/")[2]) not in RATED_WORDS:
            phrases.append(before)
            start = found.end()
    return [*phrases, entry[start:]]


def _in_figures(phrase: str) -> str:
    """The other ways to write a rating, as "Melee 3"."""
    phrase = re.sub(r"(?i)^(and|plus|also) ", "", phrase)
    phrase = re.sub(r"(?<=\d) (?:out )?of (?=\d)", "/", phrase)
    phrase = re.sub(
        r"(?i)^(\d+) ?(?:bp |blood )?(?:/ ?|per |a )(?:turn|round)$", r"Blood per turn \1", phrase
    )
    if (spelled := IN_WORDS.fullmatch(phrase)) and key(spelled[1]) in RATED_WORDS:
        return f"{spelled[1]} {lexicon.NUMBERS.index(key(spelled[2]))}"
    if (roman := re.fullmatch(r"(\D+) ([IV]{1,4})", phrase)) and key(roman[2]) in lexicon.ROMAN:
        is_rated = key(roman[1]) in RATED_WORDS
        return f"{roman[1]} {lexicon.ROMAN.index(key(roman[2])) + 1}" if is_rated else phrase
    if (both := re.fullmatch(r"(\D+) (?:and|&) (\D+) (\d)", phrase)) and all(
        key(name) in lexicon.TRAIT_WORDS for name in both.group(1, 2)
    ):
        return f"{both[1]} {both[3]} {both[2]} {both[3]}"
    if re.fullmatch(r"(?:\d+ [^\d]++)+", phrase):
        pairs = re.findall(r"(\d+) (?:dots? (?:in|of) )?(\D+)", phrase)
        if all(RATED_WORDS.get(key(name), "generation") != "generation" for _, name in pairs):
            return " ".join(f"{name.strip(' .')} {number}" for number, name in pairs)
    return phrase


def _phrase(phrase: str, section: str) -> list[Fact]:
    phrase = _in_figures(phrase)
    # Whatever follows is about the domitor.
    if re.match(r"(?i)(an? )?ghoul(ed)? (of|to|by) [^:\d]*(\([^()]*\))?\.?$", phrase):
        return [Fact("kind", "ghoul"), Fact(KEPT, phrase)]
    if (found := GENERATION.search(phrase)) and "(" not in phrase[: found.start()]:
        return _around_generation(phrase, found, section)
    facts: list[Fact] = []
    last: list[Fact] = []
    whole = ""
    # Commas are optional: "Str 3 Dex 4".
    while found := _rated_at_start(phrase):
        said = _rated(found, section)
        facts += last
        whole, phrase = found.string, found.string[found.end() :]
        is_closed = re.search(r"\S $", found["end"]) and not re.match(rf"[\d{DOTS}]", phrase)
        facts, last = (facts + said, []) if is_closed else (facts, said)
    if not key(phrase) and not phrase.strip(f" .:!/-–—{EMPTY_DOTS}"):
        return facts + last
    rest = _words(phrase, section) if key(phrase) else [Fact(UNREAD, phrase)]
    if not any(map(is_rating, last)) or not rest or all_understood(rest):
        return facts + last + rest
    return facts + [fact._replace(rest=phrase, phrase=whole) for fact in last if is_rating(fact)]


def _rated_at_start(phrase: str) -> re.Match[str] | None:
    """ "Melee x 4" is a rating, and "Pilum x 4" is not."""
    if times := TIMES.search(phrase):
        label = key(re.sub(r"\(.*", "", phrase[: times.start()]))
        if label in RATED_WORDS or label in lexicon.BACKGROUNDS:
            phrase = f"{phrase[: times.start()]} {times[times.lastindex or 0]}{phrase[times.end() :]}"
    return RATED.match(phrase)


def _around_generation(phrase: str, found: re.Match[str], section: str) -> list[Fact]:
    """ "A 9th generation Brujah enforcer" is the character. "Sired by a 7th generation elder" is not."""
    number = found[1] or found[2] or lexicon.ORDINALS.index(found[3].lower()) + 3
    head, tail = phrase[: found.start()].strip(), phrase[found.end() :].strip()
    before = [] if key(head) in ("a", "an", "the") else _phrase(head, section)
    after = _phrase(tail, section)
    if before and not all_understood(before[-1:]):
        return [*before[:-1], Fact(UNREAD, phrase)] if len(before) == 1 else [*before, Fact(UNREAD, phrase)]
    if not after or is_understood(after[0]) or after[0].meaning == OTHER_TRAIT or tail.startswith("("):
        return [*before, Fact("generation", str(number)), *after]
    first = described(tail.split()[0])
    if first and not re.search(r"(?i)\d|['’]s\b|\b(sire|domitor|master)\b", tail):
        return [*before, Fact("generation", str(number)), *first, Fact(UNREAD, tail)]
    return [*before, Fact("generation", str(number), rest=tail, phrase=phrase[found.start() :])]


def _rated(found: re.Match[str], section: str) -> list[Fact]:
    label, rating, written = found["label"], found["rating"], found[0].removesuffix(found["end"])
    asides = [aside[1:-1].strip() for aside in (found["early"], found["late"]) if aside]
    first, _, rest = label.partition(" ")
    if key(label) not in RATED_WORDS and key(rest) in RATED_WORDS and key(first) in {*SECTIONS, *FILLERS}:
        label, section = rest, SECTIONS.get(key(first), section)
    if asides and RATED_WORDS.get(key(label + asides[0])) in lexicon.FIGURES:
        label += asides.pop(0)  # "Blood (max)"
    meaning = _short_path(label, rating, section) or _meaning(label, section)
    is_pool = {"dice pools": traits.TRAITS, "attacks": traits.ABILITIES}.get(section, ())
    if section == "points spent" or meaning in is_pool:
        return [Fact(KEPT, written)]
    if again := (found["again"] or "").strip():
        number, marks = (again, rating) if again.isdecimal() else (rating, again)
        if meaning and number != str(sum(mark in FULL_DOTS for mark in marks)):
            return [Fact(UNREAD, written)]
        rating = number
    if meaning:
        return _known(meaning, label, rating, asides, found, section)
    return _unknown(label, rating, asides, found, section)


def _unknown(label: str, rating: str, asides: list[str], found: re.Match[str], section: str) -> list[Fact]:
    """A rating of several traits at once, or of something that is no trait."""
    written = found[0].removesuffix(found["end"])
    names, ratings = slashed(label), rating.split("/")
    if len(names) == len(ratings) > 1 and not found["bonus"]:
        facts = [Fact(name, each.strip()) for name, each in zip(names, ratings, strict=True)]
        return facts + [Fact(UNREAD, f"({aside})") for aside in asides]
    if re.search(r" [x×]$", label) and not section:
        return [Fact(LOOSE, written)]
    if key(label) in SECTIONS:
        return [] if found["open"] else [Fact(UNREAD, written)]  # "Physical (7)" is the points spent there
    if key(label) in lexicon.BACKGROUNDS or key(label) in lexicon.ASIDES:
        return [Fact(KEPT, written)]
    if creature := lexicon.OTHER_CREATURES_TRAITS.get(key(label)):
        return [Fact(OTHER_CREATURE, creature)]
    return [Fact(OTHER_TRAIT, written), *([Fact(HINT, "Disciplines")] if section == "disciplines" else [])]


def _known(
    meaning: str, label: str, rating: str, asides: list[str], found: re.Match[str], section: str
) -> list[Fact]:
    written = found[0].removesuffix(found["end"])
    if found["rate"]:
        if not meaning.startswith("blood"):
            return [Fact(UNREAD, written)]
        meaning = meaning if "/" in rating else "blood_per_round"
    if meaning in traits.TRAITS and "/" in rating:
        rating, _, scale = (part.strip() for part in rating.partition("/"))
        if scale not in ("5", "10") or not rating.isdecimal() or int(rating[:3]) > int(scale):
            return [Fact(meaning, rating, rest=f"/{scale}", phrase=written)]
    if found["bonus"]:
        return [Fact(meaning, rating), Fact(BONUS, written)]
    if asides and lexicon.NOT_YET.issuperset(words_of(" ".join(asides)) or [""]):
        return [Fact(UNREAD, written)]
    if meaning == "generation":
        return _generation(rating, " ".join(asides), section, written)
    facts = _with_aside(meaning, rating, ", ".join(asides), written) if asides else [Fact(meaning, rating)]
    # The sheet has one Humanity and three Virtues, so a Path's names for them are kept beside them.
    is_renamed = key(label) in ("conviction", "instinct", "instincts") or key(label) not in RATED_WORDS
    return [*facts, Fact(KEPT, written)] if is_renamed and meaning not in traits.PATHS else facts


def slashed(label: str) -> tuple[str, ...]:
    """The traits of "Str/Dex/Sta" or of "Physical"."""
    names = tuple(RATED_WORDS.get(key(part), "") for part in label.split("/"))
    return lexicon.ATTRIBUTE_GROUPS.get(key(label)) or (names if all(names) else ())


def _short_path(label: str, rating: str, section: str) -> str:
    is_path = section == "paths" and re.fullmatch(f"[1-5]|[{DOTS}]{{1,5}}", rating)
    return lexicon.SHORT_PATHS.get(key(label), "") if is_path else ""


def _meaning(label: str, section: str) -> str:
    word = key(label)
    path = re.fullmatch(r"(?:the)?(path|road|via)(?:of)?(.+)", word)
    if section == "morality" and (path or word not in RATED_WORDS):
        return "humanity"
    if word in RATED_WORDS:
        return RATED_WORDS[word]
    is_moral = path and " " in label and (path[1] != "path" or path[2] in lexicon.ENLIGHTENMENT)
    return "humanity" if is_moral and section not in ("paths", "disciplines") else ""


def _generation(rating: str, aside: str, section: str, written: str) -> list[Fact]:
    if stated := re.fullmatch(r"(?i)(\d+th)(?: gen\w*)?", aside):
        is_dots = rating[0] in DOTS or rating in "012345"
        return [
            Fact("generation", stated[1] if is_dots else rating),
            Fact(KEPT if is_dots else BONUS, written),
        ]
    more = [Fact(BONUS, written)] if aside and key(aside) != "background" else []
    is_low = rating in tuple(map(str, range(MOST_BACKGROUND + 1)))
    if rating[0] in DOTS or (
        is_low and (section == "backgrounds" or key(aside) == "background" or rating < "3")
    ):
        return [Fact(GENERATION_DOTS, rating), *(more or [Fact(KEPT, written)])]
    return [Fact(LOW_GENERATION if is_low else "generation", rating), *more]


def _with_aside(meaning: str, rating: str, aside: str, written: str) -> list[Fact]:
    """What stands in brackets is a specialty, a path, the blood a turn, more ratings, or a second figure."""
    own = Fact(meaning, rating)
    rate = re.fullmatch(r"(?i)(?:max |spends? )?(\d+) ?(?:bp ?)?(?:/ ?|per |a )(?:turn|round)", aside)
    if meaning.startswith("blood") and rate:
        return [own, Fact("blood_per_round", rate[1])]
    if meaning in LEFT and (left := re.fullmatch(r"(?i)current:? (\d+)|(\d+) (?:current|left)", aside)):
        return [own, Fact(LEFT[meaning], left[1] or left[2])]
    if rating[0] in DOTS and aside == str(sum(mark in FULL_DOTS for mark in rating)):
        return [Fact(meaning, aside)]
    if meaning in lexicon.FIGURES and key(aside) in ("max", "maximum", "total"):
        return [own]
    is_sorcery = meaning in ("thaumaturgy", "necromancy")
    if is_sorcery and (path := RATED_WORDS.get(key(aside))) in traits.PATHS:
        return [own, Fact(str(path), rating)]
    if re.search(rf"[\d{DOTS}]", aside):
        inner = facts_in(aside, "paths" if is_sorcery else "")
        if not HEDGED.search(aside) and (
            is_sorcery or (all_understood(inner) and any(map(is_rating, inner)))
        ):
            return [own, *inner]
        return [own, Fact(BONUS, written)]
    if meaning in traits.ATTRIBUTES + traits.ABILITIES and len(aside) <= LONGEST_SPECIALTY:
        return [Fact(meaning, f"{rating} ({aside})")]
    return [own, Fact(BONUS if meaning in lexicon.FIGURES else KEPT, written)]


def _words(phrase: str, section: str) -> list[Fact]:
    """A phrase with no rating at its start."""
    if bracketed := re.fullmatch(r"\((.*)\)\.?", phrase):
        if HEDGED.search(phrase):
            return [Fact(UNREAD, phrase)]
        return facts_in(bracketed[1].replace("(", " ").replace(")", " "), section)
    label, colon, rest = (part.strip() for part in phrase.partition(":"))
    if RATED_WORDS.get(key(label)) == "generation" and key(rest) in lexicon.ORDINALS:
        return [Fact("generation", str(lexicon.ORDINALS.index(key(rest)) + 3))]
    if colon and key(label) in RATED_WORDS and key(rest) in ("", "na", "none"):
        return []
    if colon and (facts := facts_in(rest.replace(":", " "), _section_of(label, section))):
        if not any(map(is_rating, facts)) or HEDGED.search(label):
            return [Fact(UNREAD, phrase)]
        return put_under(label, facts) if is_over_ratings(label) else [Fact(UNREAD, phrase)]
    if key(re.split(r"[\s:=\d]", phrase, maxsplit=1)[0]) in RATED_WORDS and re.search(r"\d", phrase):
        return [Fact(UNREAD, phrase)]
    return described(phrase) or [Fact(LOOSE, phrase.removesuffix("."))]


def is_over_ratings(label: str) -> bool:
    """Whether these words only sort the ratings after them: "Out of clan", "Key Abilities"."""
    return key(label) in RATED_WORDS or all(
        word not in lexicon.NOT_ITS_OWN
        and (word in lexicon.HEADING_WORDS or word in lexicon.SORTING or word in RATED_WORDS)
        for word in words_of(label)
    )


def _section_of(label: str, section: str) -> str:
    return "morality" if RATED_WORDS.get(key(label)) == "humanity" else SECTIONS.get(key(label), section)


def described(phrase: str) -> list[Fact]:
    """The facts in "a Brujah neonate" or "she/her", or none if it has any other word."""
    for meaning in ("kind", "role", "pronoun"):
        if key(phrase) in CHOICES[meaning]:
            return [Fact(meaning, phrase)]
    if key(phrase) in lexicon.CLANS:
        return [Fact("clan", lexicon.CLANS[key(phrase)])]
    facts = []
    for written in phrase.split():
        word = key(written)
        word = word.removesuffix("s") if word.removesuffix("s") in CHOICES["kind"] else word
        if word in lexicon.OTHER_CREATURES:
            facts.append(Fact(OTHER_CREATURE, word))
        elif word in lexicon.CLANS:
            facts.append(Fact("clan", lexicon.CLANS[word]))
        elif word in CHOICES["kind"] or word in CHOICES["role"]:
            facts.append(Fact("kind" if word in CHOICES["kind"] else "role", word))
        elif word in lexicon.VAMPIRE_WORDS or word in lexicon.DESCRIPTIONS:
            facts += [Fact(HINT, word), Fact(KEPT, written.strip("."))]
        elif word and word not in FILLERS:
            return []
    return facts
