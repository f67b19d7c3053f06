"""From bytes to text: the limits, the encodings, and the formats that are refused by name."""

import codecs
import re
import unicodedata
from pathlib import Path

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5000
TOO_MANY_ROWS = f"The file has more than {MOST_ROWS:,} rows. Split it."

# UTF-32's mark begins with UTF-16's, so it is tried first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets save as plain "CSV", the likeliest first.
CODE_PAGES = {
    "cp1252": "Windows Western",
    "mac_roman": "Mac Roman",
    "cp850": "MS-DOS",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp932": "Shift JIS",
}
GRAPEVINE = "a Grapevine file, whose live-action traits have no Strength or Dexterity. Type the sheet in"
FOREIGN = (
    (rb"(?s)..GVB[EG]", GRAPEVINE),
    (rb"%PDF", "a PDF. Copy the text out of it"),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file. Save it as XLSX or CSV"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture. Only text and workbooks can be read"),
    (rb"\{\\rtf", "rich text. Save it as plain text"),
)
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff\ud800-\udfff]")


class Unreadable(Exception):
    """A refusal, as one line that names the place and the cause."""


def quoted(value: object) -> str:
    """A user's text, made short and safe for a line on a terminal."""
    text = CONTROL.sub("?", " ".join(str(value)[:200].split()))
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def read_path(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None


def admit(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable("The file is over 5 MB.")
    if not data.strip():
        raise Unreadable("The file is empty.")
    for start, what in FOREIGN:
        if re.match(start, data):
            raise Unreadable(f"This is {what}.")


def decode(data: bytes, remarks: list[str]) -> str:
    """The file's text with \\n line ends. An encoding that had to be guessed is told in `remarks`."""
    text = _decode(data, remarks).rstrip("\x1a").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if found := CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable(f"Line {line} has a NUL or another control character: this is not a text file.")
    if re.match(r"\s*<[?!a-zA-Z]", text):
        if "<grapevine" in text[:2000].lower():
            raise Unreadable(f"This is {GRAPEVINE}.")
        if re.match(r"(?i)\s*<(\?xml|!doctype|html|table)", text):
            raise Unreadable("This is XML or a web page. Save it as XLSX or CSV.")
    return text


def _decode(data: bytes, remarks: list[str]) -> str:
    wide = next((encoding for mark, encoding in MARKS if data.startswith(mark)), None)
    if not wide and data[:200].count(0) > len(data[:200]) // 3:
        wide = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        if wide:
            raise Unreadable("The file is cut short, or is not text.") from None
        # Good UTF-8 beside bad: any one code page would garble a part.
        lines = [line for line in data.splitlines() if not line.isascii()]
        if 4 * sum("\ufffd" not in line.decode("utf-8", "replace") for line in lines) >= len(lines):
            line = data.count(b"\n", 0, error.start) + 1
            raise Unreadable(f"Line {line} is not UTF-8, though others are. Save it as CSV UTF-8.") from None
    readings = {}
    for encoding in CODE_PAGES:
        try:
            readings[encoding] = data.decode(encoding)
        except UnicodeDecodeError:
            continue
    best = min(readings, key=lambda encoding: _oddness(readings[encoding][:100_000]))
    remarks.append(
        f"The file is not UTF-8, and was read as {CODE_PAGES[best]}. "
        "If any letters look wrong, save it as CSV UTF-8."
    )
    return readings[best]


def _oddness(text: str) -> int:
    """How unlike writing a reading is: symbols or capitals inside words, and scripts run together."""
    odd = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        at = found.start()
        before, letter, after = text[at - 1 : at], text[at], text[at + 1 : at + 2]
        if not letter.isalpha():
            inside = before.isalpha() and after.isalpha() and letter not in "’–—\xa0"
            inside = inside or (before.isalpha() and letter in "‘„•°£€")
            odd += 2 * (inside or letter not in "’‘“”„«»–—…•·×°£€½\xa0、。")
        elif _script(letter) not in ("LATIN", "CYRILLIC", "CJK", "HIRAGANA", "KATAKANA") or letter in "ƒÿ":
            odd += 2
        elif not before.isalpha() and not after.isalpha():
            odd += 1
        elif before.isalpha():
            latin = _script(letter) == "LATIN"
            odd += 2 * (before.islower() and letter.isupper())
            odd += 2 * (latin != (_script(before) == "LATIN"))
            odd += letter in "âêîôû" and not after.isalpha()
            odd += latin and not before.isascii() and not after.isascii()
        elif after.isascii():
            odd += 2 * (_script(letter) != "LATIN")
    return odd


def _script(letter: str) -> str:
    return re.split("[ -]", unicodedata.name(letter, ""))[0]
