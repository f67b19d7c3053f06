"""A file's bytes as text, for every reader of files."""

from typing import NamedTuple

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets and older editors save. A short file tells chardet little, so the choice is narrow.
CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp932")


class Decoded(NamedTuple):
    text: str
    # The code page that was guessed, such as "Windows-1252". Empty for Unicode, which needs no guess.
    guess: str


def decode(data: bytes) -> Decoded:
    """The text without its byte-order mark. It never fails: a byte that fits no letter becomes U+FFFD."""
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=UNICODE + CODE_PAGES)
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, "replace").lstrip("\ufeff")
    return Decoded(text, "" if encoding.lower() in UNICODE else encoding)
