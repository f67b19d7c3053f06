"""Working out a definition's numbers, and whether its needs are met."""

from typing import NamedTuple

from combat.engine.catalog.schema import Factor, Needs, Number
from combat.engine.model.fighter import Fighter

POINTS = {"blood": "blood", "willpower_left": "willpower", "generation": "generation"}


class Scope(NamedTuple):
    """What a number can read. With several targets it is worked out for each, and the highest counts."""

    user: Fighter
    targets: list[Fighter]
    successes: int = 0
    x: int = 0

    def value(self, number: Number) -> int:
        targets: list[Fighter | None] = [*self.targets] or [None]
        return max(self._value(number, target) for target in targets)

    def difficulty(self, number: Number) -> int:
        return max(2, min(10, self.value(number)))

    def _value(self, number: Number, target: Fighter | None) -> int:
        total = number.base + sum(each.times * self._factor(each, target) for each in number.plus)
        return min(total, self._value(number.most, target)) if number.most else total

    def _factor(self, factor: Factor, target: Fighter | None) -> int:
        if factor.of in ("successes", "x"):
            return self.successes if factor.of == "successes" else self.x
        fighter = self.user if factor.of == "user" else target
        return rating(fighter, factor.trait) if fighter else 0


def rating(fighter: Fighter, trait: str) -> int:
    if trait == "willpower":
        return fighter.willpower_rating
    if trait in POINTS:
        return int(getattr(fighter, POINTS[trait]))
    return fighter.dots(trait)


def reads_target(number: Number) -> bool:
    return any(each.of == "target" for each in number.plus) or bool(number.most and reads_target(number.most))


def user_meets(needs: Needs, user: Fighter) -> bool:
    return (
        (not needs.trait or max(rating(user, needs.trait), user.traits.get(needs.trait, 0)) >= needs.level)
        and (not needs.user_kinds or user.kind in needs.user_kinds)
        and (not needs.user_has or user.has(needs.user_has))
        and not (needs.user_lacks and user.has(needs.user_lacks))
        and not (needs.first_move and user.last_target)
    )


def target_meets(needs: Needs, user: Fighter, target: Fighter) -> bool:
    # Whoever is no vampire has no generation to pull rank with.
    elder = target.kind == "vampire" and (user.kind != "vampire" or target.generation < user.generation)
    return (
        (not needs.target_kinds or target.kind in needs.target_kinds)
        and (not needs.target_has or target.has(needs.target_has))
        and not (needs.target_lacks and target.has(needs.target_lacks))
        and not (needs.not_elder and elder)
        and (needs.only_if is None or Scope(user, [target]).value(needs.only_if) > 0)
        and (not needs.on_other or target.id in (other_parties(needs, user) or [target.id]))
    )


def other_parties(needs: Needs, user: Fighter) -> list[str]:
    """Whom it must be used on, if it must. Nobody, where the Storyteller added the condition by hand."""
    if not needs.on_other:
        return []
    return [each.other for each in reversed(user.conditions) if each.name == needs.user_has and each.other]
