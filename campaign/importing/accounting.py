"""The check that reading a line lost none of it, whatever the readers made of its shape."""

import re
from collections import Counter

from campaign.importing import lexicon
from campaign.importing.cells import key
from campaign.importing.facts import BONUS, KEPT, Fact, is_understood

TOKEN = re.compile(r"[^\W\d_]+|\d+")
# Figures that say nothing of the character: the points spent on a group, and how many dots a sheet prints.
FORM = re.compile(
    r"(?i)\b(?:attributes|physical|social|mental|abilities|talents|skills|knowledges?|disciplines|backgrounds"
    r"|virtues) ?[(\[](?:[12]?\d\b[ /]*)+(?:pts|points|dots)?[)\]]|(?<=\d) ?/ ?(?:5|10)\b"
)
KNOWN = frozenset(
    (
        *lexicon.RATED_WORDS, *lexicon.FIELD_WORDS, *lexicon.HEADING_WORDS, *lexicon.SHORT_PATHS,
        *lexicon.CLANS,
        *lexicon.FILLERS, *lexicon.SORTING, *lexicon.NUMBERS, *lexicon.ORDINALS, *lexicon.ROMAN,
        *(word for words in lexicon.CHOICES.values() for word in words),
        *lexicon.keys("max,maximum,plus,also,bp,spend,st,nd,rd,th,x,dot,per,turn,round,out,current,left,none,n/a,or,is,has,for,s"),
    )
)  # fmt: skip
LONGEST_TERM = 7


def left_over(line: str, name: str, facts: list[Fact]) -> str:
    """The words and numbers of the line that are in no fact, and are not the game's own terms."""
    labels = [fact.under for fact in facts if fact.meaning in (KEPT, BONUS) or not is_understood(fact)]
    texts = [name, *labels, *(f"{fact.text} {fact.phrase}" for fact in facts)]
    held = Counter(TOKEN.findall(" ".join(texts).casefold()))
    tokens = TOKEN.findall(FORM.sub(" ", line))
    lost = []
    for at, token in enumerate(tokens):
        if held[token.casefold()] > 0:
            held[token.casefold()] -= token.isdecimal()
        elif token.isdecimal() or not _is_in_a_term(tokens, at):
            lost.append(token)
    return " ".join(lost)


def _is_in_a_term(tokens: list[str], at: int) -> bool:
    return key(tokens[at]).removesuffix("s") in KNOWN or any(
        key("".join(tokens[start : start + length])) in KNOWN
        for length in range(1, LONGEST_TERM + 1)
        for start in range(max(0, at - length + 1), at + 1)
    )
