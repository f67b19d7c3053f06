"""The balance page's exact odds, before and after a change of the rules."""

from collections.abc import Callable, Sequence
from typing import Any

from combat.engine import traits
from combat.odds.balance import Matchup, aims, worth_of_a_dot
from combat.odds.wording import percent, signed
from combat.services import sheets
from combat.workshop import charts
from combat.workshop.balance import WEAPONS_A_PAGE, aim_label, figures
from combat.workshop.choices import Choices


def of(choices: Choices, matchups: Sequence[Matchup]) -> dict[str, Any]:
    """The same match-up under each set of rules. With one, nothing has changed yet."""
    before, after = matchups[0], matchups[-1]
    pairs = zip(figures(before), figures(after), strict=True)
    shown: dict[str, Any] = {
        "matchup": after,
        # Only the net successes of an aim can change their label, which begins with their number.
        "figures": [
            (label if label == old else f"{old.split()[0]} → {label}", was, now)
            for (old, was), (label, now) in pairs
        ],
    }
    if len(matchups) == 1:
        return shown
    weapons = [sheets.item_of(item) for item in choices.weapons[:WEAPONS_A_PAGE]]
    stake = choices.stake

    def by_weapon(matchup: Matchup) -> dict[str, float]:
        return {weapon.name: matchup.wielding(weapon).odds.levels for weapon in weapons}

    def by_aim(matchup: Matchup) -> dict[str, float]:
        return {
            aim_label(matchup.sheet, aimed): aimed.odds.aim for aimed in aims(matchup, stake) if aimed.odds
        }

    def by_dot(matchup: Matchup) -> dict[str, float]:
        return {traits.label(worth.trait): worth.both for worth in worth_of_a_dot(matchup, choices.traits)}

    def chart(
        heading: str, measure: Callable[[Matchup], dict[str, float]], row: Callable[..., charts.Row]
    ) -> Any:
        was, now = measure(before), measure(after)
        rows = [row(label, was.get(label), now.get(label)) for label in was | now]
        return charts.bars(rows, [heading, "Before", "After", "Change"], end_to_end=False)

    shown["charts"] = [
        ("weapons", "Levels an attack, with each weapon", chart("Weapon", by_weapon, levels_row)),
        ("aims", "The chance that an aim comes off", chart("Aim", by_aim, _chance_row)),
        ("worths", "Levels that one more dot is worth", chart("Trait", by_dot, levels_row)),
    ]
    return shown


def levels_row(label: str, before: float | None, after: float | None) -> charts.Row:
    was, now = ("none" if levels is None else f"{levels:.2f}" for levels in (before, after))
    # Of the figures as shown, so that the line adds up.
    change = "" if before is None or after is None else signed(float(now) - float(was))
    figure = now if before in (None, after) else f"{was} → {now}" + (f" ({change})" if change else "")
    return charts.Row(label, figure, _bars(before, after), [was, now, change])


def _chance_row(label: str, before: float | None, after: float | None) -> charts.Row:
    was, now = ("none" if chance is None else percent(chance, 1) for chance in (before, after))
    change = "" if before is None or after is None else f"{signed(100 * (after - before))} points"
    return charts.Row(
        label, now if was == now else f"{was} → {now}", _bars(before, after), [was, now, change]
    )


def _bars(before: float | None, after: float | None) -> list[tuple[str, float]]:
    return [(style, length) for style, length in (("hollow", before), ("solid", after)) if length is not None]
