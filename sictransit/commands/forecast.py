"""`forecast FILE`: play a fight file's combatants many times. It needs no database."""

import json
from pathlib import Path

from combat.engine.errors import Refused
from combat.engine.words import counted, printable
from combat.fightfile import Unreadable, read
from combat.fightfile.text import MOST_BYTES
from combat.forecast import MOST_ROUNDS, Tally, forecast, wording
from sictransit.commands.odds import Parser, between
from sictransit.launcher.console import program, say

MOST_RUNS = 1_000_000


def main(argv: list[str]) -> int:
    parser = Parser(
        f"{program()} forecast",
        description="Play a fight file's combatants many times, by side, and see who wins. "
        "Its steps are not played.",
    )
    parser.add_argument("file", type=Path, metavar="FIGHT_FILE")
    parser.add_argument("--runs", type=between(1, MOST_RUNS), default=1000, help="1000 unless given")
    parser.add_argument(
        "--seed", type=int, default=1, help="the same seed gives the same dice; 1 unless given"
    )
    parser.add_argument(
        "--most-rounds",
        type=between(1, 1000),
        default=MOST_ROUNDS,
        help=f"a fight is undecided after this many; {MOST_ROUNDS} unless given",
    )
    parser.add_argument("--json", action="store_true", help="print the chances as fractions of 1")
    args = parser.parse_args(argv)
    try:
        with args.file.open("rb") as source:
            file = read(source.read(MOST_BYTES + 1))
        tally = forecast(file.first, args.runs, args.seed, args.most_rounds)
    except OSError as error:
        return refuse(args.file, f"cannot be opened ({error.strerror}).")
    except Unreadable as error:
        return refuse(args.file, str(error))
    except Refused as refusal:
        return refuse(args.file, f'{refusal} Give each combatant a "side": coterie, foes or others.')
    print(json.dumps(tally.as_json()) if args.json else report(tally, args.most_rounds))
    return 0


def refuse(file: Path, cause: str) -> int:
    say(printable(f"{file}: {cause}"))
    return 2


def report(tally: Tally, most_rounds: int) -> str:
    def chance(count: int) -> str:
        estimate = tally.chance(count)
        return f"{wording.chance(estimate):>5} ({wording.chance_range(estimate)})"

    rounds = tally.rounds(most_rounds)
    names = {name: printable(name) for name in tally.down}
    width = max(18, *(len(name) + 1 for name in names.values()))
    return "\n".join(
        [
            f"{counted(tally.runs, 'run')}, of at most {counted(most_rounds, 'round')}. "
            "Each range holds the true figure 19 times in 20.",
            "",
            *(f"{wording.SIDES[side]:<{width}}{chance(count)}" for side, count in tally.wins.items()),
            f"{'Undecided':<{width}}{chance(tally.undecided)}",
            f"{'Rounds':<{width}}{wording.length(rounds):>5} ({wording.length_range(rounds)})",
            "",
            f"{'':<{width}}{'Falls':<22}Dies",
            *(
                f"{shown:<{width}}{chance(tally.down[name]):<21}{chance(tally.dead[name])}"
                for name, shown in names.items()
            ),
        ]
    )
