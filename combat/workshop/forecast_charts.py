"""A forecast's figures as charts: of one fight, or of the same fight before and after a change."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

from combat.engine.model.fighter import Fighter
from combat.forecast import wording
from combat.forecast.tally import Estimate, Tally
from combat.forecast.worker import Job
from combat.workshop import charts

MOST_COLUMNS = 10
# With fewer than this, a change is put into no words.
FEW_RUNS = 30


def of(job: Job) -> dict[str, Any]:
    tallies, first = job.tallies, job.tallies[0]
    heads = ["Before", "After", "Change"] if len(tallies) > 1 else ["Chance", "Range"]

    def row(label: str, count: Callable[[Tally], int]) -> charts.Row:
        return _chance_row(label, [tally.chance(count(tally)) for tally in tallies])

    def win_row(side: str) -> charts.Row:
        return row(wording.SIDES[side], lambda tally: tally.wins[side])

    def fate_rows(name: str) -> list[charts.Row]:
        return [
            row(f"{name} falls", lambda tally: tally.down[name]),
            row(f"{name} dies", lambda tally: tally.dead[name]),
        ]

    def fates(fighters: Sequence[Fighter]) -> dict[str, Any]:
        rows = [each for fighter in fighters for each in fate_rows(fighter.name)]
        return charts.bars(rows, ["Fighter", *heads], end_to_end=False, most=1)

    outcomes = [*map(win_row, first.wins), row("Undecided", lambda tally: tally.undecided)]
    fighters = job.fights[0].present
    npcs = [fighter for fighter in fighters if fighter.id not in job.players]
    return {
        "compared": len(tallies) > 1,
        "verdict": _verdict(tallies),
        "outcomes": charts.bars(outcomes, ["Outcome", *heads], end_to_end=False, most=1),
        "rounds": _rounds(tallies),
        "lengths": _lengths(first) if len(tallies) == 1 else None,
        "players": fates([fighter for fighter in fighters if fighter.id in job.players]),
        "npcs": fates(npcs if len(tallies) == 1 else []),
    }


def _chance_row(label: str, estimates: list[Estimate]) -> charts.Row:
    figures = [wording.chance(estimate) for estimate in estimates]
    ranges = [wording.chance_range(estimate) for estimate in estimates]
    if len(estimates) == 1:
        figure, cells, styles = f"{figures[0]} ({ranges[0]})", [figures[0], ranges[0]], ["solid"]
    else:
        change = estimates[1].minus(estimates[0])
        figure, styles = " → ".join(figures), ["hollow", "solid"]
        cells = [f"{each} ({within})" for each, within in zip(figures, ranges, strict=True)]
        cells.append(f"{100 * change.value:+.0f} points" if change.is_clear else "not clear")
    return charts.Row(
        label,
        figure,
        [(style, estimate.value) for style, estimate in zip(styles, estimates, strict=True)],
        cells,
        ranges=[(estimate.low, estimate.high) for estimate in estimates],
    )


def _rounds(tallies: list[Tally]) -> dict[str, Any]:
    estimates = [tally.rounds() for tally in tallies]
    shown = [f"{wording.length(each)} ({wording.length_range(each)})" for each in estimates]
    return {"before": shown[0], "after": shown[-1]}


def _lengths(tally: Tally) -> list[dict[str, Any]]:
    """Rounds in even groups, with the rare long fights together in the last."""
    usual = next(
        rounds for rounds in sorted(tally.lengths) if _runs_up_to(tally, rounds) >= 0.98 * tally.runs
    )
    step = ceil(usual / (MOST_COLUMNS - 1))
    groups = []
    for last in range(step, usual + step, step):
        label = str(last) if step == 1 else f"{last - step + 1}–{last}"
        groups.append((label, _runs_up_to(tally, last) - _runs_up_to(tally, last - step)))
    if longer := tally.runs - _runs_up_to(tally, last):
        groups.append((f"{last + 1}+", longer))
    columns = charts.columns([(label, count / tally.runs, "solid") for label, count in groups])
    for column, (_, count) in zip(columns, groups, strict=True):
        estimate = tally.chance(count)
        column["exact"] = f"{wording.chance(estimate)} ({wording.chance_range(estimate)})"
    return columns


def _runs_up_to(tally: Tally, rounds: int) -> int:
    return sum(count for length, count in tally.lengths.items() if length <= rounds)


def _verdict(tallies: list[Tally]) -> str:
    before, after = tallies[0], tallies[-1]
    side = "coterie" if "coterie" in before.wins else min(before.wins)
    was, now = (tally.chance(tally.wins[side]) for tally in (before, after))
    if len(tallies) == 1:
        rounds = wording.length(after.rounds())
        return f"{wording.SIDES[side]} {wording.chance(now)} of these runs. They average {rounds} rounds."
    if after.runs < FEW_RUNS:
        return "These are too few runs to tell a change from luck."
    if before == after:
        return "So far the change has made no difference to any run of this fight."
    wins, length = now.minus(was), after.rounds().minus(before.rounds())
    said = ["Who wins shows no clear change.", "Its length shows no clear change."]
    if wins.is_clear:
        said[0] = f"{wording.SIDES[side]} {'more' if wins.value > 0 else 'less'} often."
    if length.is_clear:
        said[1] = (
            f"The fight is {abs(length.value):.1f} rounds {'longer' if length.value > 0 else 'shorter'}."
        )
    return " ".join(said)
