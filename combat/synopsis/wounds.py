"""Harm as it stands after the Storyteller's corrections."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from combat.engine.model.log import Entry, Look, Outcome

FALLEN = {"incapacitated", "torpor", "dead", "staked"}


@dataclass
class Harm:
    """What one outcome or edit did to its target."""

    entry: Entry
    # By the letters of the health track.
    levels: Counter[str] = field(default_factory=Counter)
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


def wounds_of(entries: Iterable[Entry], who: str) -> list[Entry]:
    """Given one round's entries, the wounds that an edit's `wound` counts among."""
    return [entry for entry in entries if entry.target == who and entry.outcome and entry.outcome.levels]


def harms_that_stand(entries: Iterable[Entry]) -> dict[int, Harm]:
    """The harm of each outcome and edit, by the entry's place."""
    harms: dict[int, Harm] = {}
    for place, entry in enumerate(entries):
        if outcome := entry.outcome:
            letter = (outcome.damage_type or "lethal")[0].upper()
            harms[place] = Harm(entry, +Counter({letter: outcome.levels}), list(outcome.effects))
        elif entry.before and entry.after:
            harms[place] = _edit(entry, entry.before, entry.after, list(harms.values()))
    return harms


def _edit(entry: Entry, before: Look, after: Look, earlier: list[Harm]) -> Harm:
    was, now = Counter(before.track), Counter(after.track)
    removed, added = was - now, now - was
    gained = [name for name in after.conditions if name not in before.conditions]
    lost = [name for name in before.conditions if name not in after.conditions]
    round = entry.corrects or entry.round
    theirs = [harm for harm in earlier if (harm.entry.target, harm.entry.round) == (entry.target, round)]
    older = was - sum((harm.levels for harm in theirs), Counter[str]())
    # An edit that does not say what it is corrects this round only where older wounds cannot be meant.
    softens = any(name in harm.gained for harm in theirs for name in lost if name in ("dead", "torpor"))
    if entry.happened or not (entry.corrects or entry.wound or removed - older or softens):
        return Harm(entry, Counter(sorted(added.elements())[removed.total() :]), gained, lost)
    wounds = [harm for harm in theirs if harm.entry.outcome and harm.entry.outcome.levels]
    named = wounds[entry.wound - 1 : entry.wound] if entry.wound else []
    meant = [*named, *(harm for harm in reversed(theirs) if harm not in named)]
    mistake = _take_off(meant, removed, len(before.track)) or next(iter(named or wounds[-1:]), None)
    for harm in theirs:
        undone = [name for name in lost if name in harm.gained]
        if undone:
            harm.gained = [name for name in harm.gained if name not in (*undone, "aim")]
            lost = [name for name in lost if name not in undone]
    # An older wound that only changes its type is not new harm.
    added = Counter(sorted(added.elements())[removed.total() :])
    if mistake is None:
        return Harm(entry, added if round == entry.round else Counter(), gained, lost)
    mistake.levels += added
    # A later round's wounds may have had their part in a fall.
    falls = [name for name in gained if name in FALLEN and round == entry.round]
    mistake.gained += falls
    return Harm(entry, gained=[name for name in gained if name not in falls], lost=lost)


def _take_off(meant: list[Harm], removed: Counter[str], boxes_filled: int) -> Harm | None:
    """Take levels off these wounds in turn, and give the last one changed. `removed` keeps the rest."""
    changed = None
    for harm in meant:
        if not harm.levels & removed:
            continue
        if harm.entry.outcome:
            _drop_overflow(harm, harm.entry.outcome, boxes_filled)
        taken = harm.levels & removed
        harm.levels -= taken
        removed -= taken
        changed = harm
    return changed


def _drop_overflow(harm: Harm, outcome: Outcome, boxes_filled: int) -> None:
    """Levels that ran past the end of the track were never on it to be rubbed out."""
    if FALLEN.intersection([*outcome.effects, *outcome.was]):
        room = max(0, boxes_filled - len(outcome.track))
        harm.levels = Counter(list(harm.levels.elements())[:room])
