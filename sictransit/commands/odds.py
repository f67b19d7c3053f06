"""`odds`: the exact chances of one roll. It needs no database."""

import argparse
import json
from collections.abc import Callable
from typing import NoReturn

from combat.engine.basics import MOST_DICE
from combat.engine.model.dice import Pool, Term
from combat.engine.words import counted
from combat.odds import PoolOdds, pool_odds
from combat.odds.rolls import at_least
from combat.odds.wording import percent
from sictransit.launcher.console import program

BAR = 40
# Rarer results get no row of their own.
SHOWN = 0.0005


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: list[str]) -> int:
    parser = Parser(f"{program()} odds", description="Work out the exact odds of a roll.")
    parser.add_argument("--dice", type=between(0, MOST_DICE), required=True, help="the size of the pool")
    parser.add_argument("--difficulty", type=between(2, 10), default=6, help="6 unless given")
    parser.add_argument("--specialty", action="store_true", help="roll each 10 again")
    parser.add_argument("--willpower", action="store_true", help="one automatic success, and no botch")
    parser.add_argument(
        "--automatic", type=between(0, MOST_DICE), default=0, help="automatic successes, as from Potence"
    )
    parser.add_argument("--damage", action="store_true", help="a damage or soak roll: 1s do not cancel")
    parser.add_argument("--json", action="store_true", help="print the chances as fractions of 1")
    args = parser.parse_args(argv)

    pool = Pool(
        (Term("dice", args.dice),),
        difficulty=args.difficulty,
        ones_cancel=not args.damage,
        can_botch=not args.damage,
    ).granting(Term("automatic", args.automatic + args.willpower))
    odds = pool_odds(pool, args.specialty)
    if args.json:
        figures = {"dice": args.dice, "difficulty": args.difficulty, "success": odds.success}
        figures |= {"botch": odds.botch, "expected": odds.expected, "distribution": odds.distribution}
        print(json.dumps(figures))
    else:
        print(report(pool, args.specialty, odds))
    return 0


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a whole number from {least} to {most}")
        return int(text)

    return number


def report(pool: Pool, specialty: bool, odds: PoolOdds) -> str:
    notes = [f"{counted(pool.size, 'die', 'dice')} at difficulty {pool.difficulty}"]
    notes += ["10s rolled again"] * specialty + ["1s do not cancel"] * (not pool.ones_cancel)
    notes += [f"{term.dice} automatic" for term in pool.automatic]
    lines = [
        ", ".join(notes),
        f"Success {percent(odds.success, 1)}, botch {percent(odds.botch, 1)}, "
        f"{odds.expected:.2f} successes on average",
        "",
        "Successes  Exactly  At least",
    ]
    chances = odds.distribution
    likely = [count for count, chance in enumerate(chances) if chance >= SHOWN]
    for count in range(likely[0], likely[-1] + 1):
        exactly, or_more = percent(chances[count], 1), percent(at_least(chances, count), 1)
        bar = "#" * round(BAR * chances[count] / max(chances))
        lines.append(f"{count:>9}  {exactly:>7}  {or_more:>8}  {bar}".rstrip())
    if rest := at_least(chances, likely[-1] + 1):
        lines.append(f"{'more':>9}  {percent(rest, 1):>7}")
    return "\n".join(lines)
