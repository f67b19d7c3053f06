"""English for the whole product: articles, plurals, possessives, and matching what people type."""

import difflib
import json
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

LONGEST_QUOTE = 80
OBJECT = {"he": "him", "she": "her", "they": "them", "it": "it"}
POSSESSIVE = {"he": "his", "she": "her", "they": "their", "it": "its"}
REFLEXIVE = {"he": "himself", "she": "herself", "they": "themselves", "it": "itself"}


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_UNITS = re.findall(
    r"\w+",
    """no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_PROPER = vocabulary("""
    Roman Greek German Germanic Gallic Gaul Goth Gothic Hun Celt Celtic Briton Dacian Thracian Parthian
    Persian Numidian Nubian Egyptian Syrian Spartan Samnite Carthaginian Punic Praetorian Christian Saxon
    Viking Russian Italian Irish Spanish French English American Japanese Chinese Swiss Sabbat Camarilla
    Brujah Gangrel Malkavian Nosferatu Toreador Tremere Ventrue Lasombra Tzimisce Assamite Setite Ravnos
    Giovanni Cappadocian Baali Molotov Bowie Glock Colt Beretta Uzi Luger Magnum Remington Winchester Tommy
    Kevlar Pict Vandal Frank Dane Norman Moor Templar Scythian Sarmatian Iberian Etruscan Anarch
""")
_UNCOUNTED = vocabulary("""
    fire water oil acid pitch sand silver spray gas lightning magic wire dynamite armor mail clothing leather
    gear
""")
_IRREGULAR = {
    "eques": "equites", "miles": "milites", "veles": "velites", "pedes": "pedites", "princeps": "principes",
    "vigil": "vigiles", "child": "children", "childe": "childer", "person": "people", "ox": "oxen",
    "mouse": "mice", "goose": "geese", "foot": "feet", "tooth": "teeth", "pilum": "pila", "scutum": "scuta",
    "commando": "commandos", "psycho": "psychos",
}  # fmt: skip
_UNCHANGING = vocabulary("""
    sheep deer police kindred kine sabbat brujah gangrel nosferatu toreador tremere ventrue lasombra tzimisce
    ravnos giovanni baali caitiff samurai undead szlachta
""")


def folded(word: str) -> str:
    """`Self-Control`, `self control` and `self_control` are one word."""
    return re.sub(r"[\s_/-]+", " ", unicodedata.normalize("NFKC", word).casefold()).strip()


def match(word: str, known: Collection[str]) -> str | None:
    if word in known:
        return word
    wanted = folded(word)
    alike = [name for name in known if folded(name) == wanted]
    # Either half of `Leather / Hide` names it.
    alike = alike or [name for name in known if wanted in map(folded, name.split("/"))]
    return alike[0] if len(alike) == 1 else None


def hint(word: str, known: Iterable[str]) -> str:
    names = {folded(name): name for name in known}
    wanted = folded(word[:LONGEST_QUOTE])
    if close := difflib.get_close_matches(wanted, names, 1):
        return f" Did you mean {quoted(names[close[0]])}?"
    if len(names) > 8:
        return f" The nearest is {quoted(names[difflib.get_close_matches(wanted, names, 1, 0)[0]])}."
    return f" Use one of: {', '.join(names.values())}." if names else ""


def quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def third(verb: str) -> str:
    """The verb after `he`."""
    if verb in ("be", "have"):
        return {"be": "is", "have": "has"}[verb]
    if re.search(r"(s|sh|ch|x|z|[^o]o)$", verb):
        return verb + "es"
    return verb[:-1] + "ies" if re.search(r"[^aeiou]y$", verb) else verb + "s"


def plural(noun: str) -> str:
    """`Gauls`, `equites`, `men in black`."""
    head, rest = _head(noun)
    start, space, last = head.rpartition(" ")
    word = last.lower()
    if word in _UNCHANGING:
        return noun
    if word in _IRREGULAR:
        last = last[0] + _IRREGULAR[word][1:]
    elif word.endswith("man") and not word.endswith(("human", "roman", "german", "shaman", "norman")):
        last = last[:-2] + "en"
    elif word.endswith(("wolf", "thief", "knife")):
        last = last.removesuffix("e")[:-1] + "ves"
    elif word.endswith(("arius", "atus")):
        last = last[:-2] + "i"
    else:
        last = last + "s" if word.endswith("arch") else third(last)
    return start + space + last + rest


def is_plural(noun: str) -> bool:
    return bool(re.search(r"(teeth|feet|bolas|[^suia'’]s)$", _head(noun)[0].lower()))


def possessive(name: str, *, many: bool = False) -> str:
    """`Marcus's`, `the Gauls'`."""
    return f"{name}'" if many and name.endswith("s") else f"{name}'s"


def number(count: int) -> str:
    """In words, up to ninety-nine."""
    if count < len(_UNITS):
        return str(_UNITS[count])
    if count >= 100:
        return str(count)
    tens, ones = divmod(count, 10)
    return _TENS[tens - 2] + (f"-{_UNITS[ones]}" if ones else "")


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def common(name: str) -> str:
    """A table's `Heavy Pistol` in mid-sentence. Acronyms, peoples, owners and titles keep their capitals."""
    name = " ".join(name.split())
    if re.search(r" of (the )?[A-Z]", name):
        return name

    def lower(found: re.Match[str]) -> str:
        word = found[0]
        proper = word in _PROPER or word.removesuffix("s") in _PROPER
        return word.lower() if word.istitle() and word.isalpha() and not proper else word

    return re.sub(r"[\w'’]{2,}", lower, name)


def article(noun: str) -> str:
    word = re.split(r"[\s-]", noun)[0]
    if word[:2].isupper() and not re.fullmatch(r"[A-Z]{4,}", word):
        vowel = word[0] in "AEFHILMNORSX"
    else:
        vowel = bool(re.match(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hono|heir|hour|8|1[18]\b", word.lower()))
    return "an" if vowel else "a"


def is_definite(noun: str) -> bool:
    """`the Widowmaker` and `Caesar's sword` take no other article."""
    return bool(re.match(r"(?i)(the|an?|his|her|their|its|my) |\S+['’]s ", noun))


def definite(noun: str, owner: str = "the") -> str:
    return noun if is_definite(noun) else f"{owner} {noun}"


def an_item(name: str) -> str:
    """An item's name in mid-sentence: `a gladius`, `claws`, `the Spear of Longinus`."""
    noun = _item(name)
    if is_definite(noun) or is_plural(noun) or noun.rpartition(" ")[2] in _UNCOUNTED:
        return noun
    return f"the {noun}" if re.search(r" of (the )?[A-Z]", noun) else f"{article(noun)} {noun}"


def the_item(name: str, owner: str = "the") -> str:
    """`the gladius` or, given `his` or `Marcus's`, that owner's. One with a title keeps it."""
    return definite(_item(name), owner)


@lru_cache(1024)
def _item(name: str) -> str:
    """Of `Leather / Hide` or `Pistol, Heavy (.45)`, what a person would say."""
    name = re.sub(r"\s*\(.*\)$", "", name.partition(" / ")[0]).strip() or name
    if name.startswith(("The ", "the ")):
        return "the" + name[3:]
    kind, comma, sort = name.partition(", ")
    return common(f"{sort} {kind}" if comma else name)


def _head(noun: str) -> tuple[str, str]:
    """`man` and ` in black`."""
    found = re.search(r"[ -](of|in|at|with|from)[ -]", noun)
    return (noun[: found.start()], noun[found.start() :]) if found else (noun, "")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def signed_dice(dice: int) -> str:
    return f"{signed(dice)} {'die' if abs(dice) == 1 else 'dice'}"


def listed(words: list[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)
