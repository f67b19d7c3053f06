"""Names as people type them: two that look the same are the same."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from campaign.models import NAME_LENGTH


def tidy_name(name: str) -> str:
    """The form in which a name is stored: single spaces, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spaces or Unicode form."""
    return tidy_name(name).lower()


def file_name(name: str, otherwise: str) -> str:
    """For a download: in lower case, with the letters of any alphabet and their accents."""
    kept = (
        each if unicodedata.category(each)[0] in "LMN" else " " for each in name_key(name) if each not in "'’"
    )
    return "-".join("".join(kept).split()) or otherwise


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else "Marcus (2)", "Marcus (3)" and so on."""
    used = {name_key(other) for other in taken}
    if name_key(name) not in used:
        return name
    numbered = (f"{name[: NAME_LENGTH - len(str(n)) - 3]} ({n})" for n in count(2))
    return next(candidate for candidate in numbered if name_key(candidate) not in used)
