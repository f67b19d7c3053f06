"""The truth, length and wording of drafts, over seeded random rounds.

`untold` counts changes on the players' board, described deeds and powers that a draft lacks. `unfounded`
counts sentences that rest on no fact of their round. Whether a draft is good is for a reader: see --show.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from copy import copy
from itertools import count, islice
from statistics import median
from typing import NamedTuple

from benchmarks.synopsis_audit import Findings, audit
from benchmarks.synopsis_rounds import RULES, melee, random_rounds, tangle
from combat.engine.catalog.starter import REVISED
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry

ROUNDS_A_FIGHT = 3
TARGETS = {"untold": 0, "unfounded": 0, "words_10": 110, "words_40": 160, "ordinals_per_100_words": 1}
ORDINAL = re.compile(
    r"(?i)\b(first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th|\d+\w*)\b"
)


class Told(NamedTuple):
    """A round that has been drafted and published."""

    draft: str
    start: Fight
    told: Fight
    entries: list[Entry]

    @property
    def findings(self) -> Findings:
        return audit(*self)


def drafts(size: int) -> Iterator[str]:
    for seed in count():
        for game in random_rounds(melee(RULES[seed % len(RULES)], size, seed), seed, ROUNDS_A_FIGHT):
            yield game.draft


def tangled_rounds(first_seed: int = 0) -> Iterator[Told]:
    for seed in count(first_seed):
        for game in random_rounds(tangle(RULES[seed % len(RULES)], seed), seed, 4, wild=True):
            after = copy(game)
            after.entries = list(game.entries)
            after.do(c.Publish(force=True))
            yield Told(game.draft, game.start, after.fight, after.entries)


def measure_truth(rounds: int, first_seed: int = 0) -> dict[str, float]:
    figures = {"audited_rounds": rounds, "untold": 0, "unfounded": 0}
    unused = set(REVISED.actions)
    for told in islice(tangled_rounds(first_seed), rounds):
        unused -= {entry.told.what for entry in told.entries if entry.told}
        for name, faults in told.findings._asdict().items():
            figures[name] += len(faults)
            for fault in faults:
                print(f"{name}: {fault}\n    in: {' '.join(told.draft.split())}", file=sys.stderr)
    return {**figures, "powers_never_used": len(unused)}


def measure(rounds: int) -> dict[str, float]:
    figures: dict[str, float] = {"rounds": rounds}
    words = ordinals = 0
    for size in (10, 40):
        texts = list(islice(drafts(size), rounds))
        lengths = [len(text.split()) for text in texts]
        figures |= {f"words_{size}": median(lengths), f"most_words_{size}": max(lengths)}
        words += sum(lengths)
        ordinals += sum(len(ORDINAL.findall(text)) for text in texts)
    return figures | {"ordinals_per_100_words": round(100 * ordinals / words, 3)}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench synopsis", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="of each size, whose words are counted")
    parser.add_argument("--audit", type=int, default=1000, metavar="ROUNDS", help="rounds checked for truth")
    parser.add_argument("--seed", type=int, default=0, help="the first of the fights that are checked")
    parser.add_argument("--show", type=int, choices=(10, 40), help="print the drafts for this many fighters")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    if min(options.rounds, options.audit) < 1:
        parser.error("--rounds and --audit must be at least 1")
    if options.show:
        print("\n\n* * *\n\n".join(islice(drafts(options.show), options.rounds)))
        return 0
    figures = measure(options.rounds) | measure_truth(options.audit, options.seed)
    if options.json:
        print(json.dumps(figures, indent=2))
    else:
        for name, figure in figures.items():
            print(f"{name:24}{figure:>7}" + (f"   at most {TARGETS[name]}" if name in TARGETS else ""))
    return 0 if all(figures[name] <= most for name, most in TARGETS.items()) else 1
