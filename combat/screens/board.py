"""The Storyteller's board: a row for each fighter or squad, in their order."""

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.storyteller import battles
from combat.engine.turns import squads
from combat.engine.turns.squads import Squad
from combat.engine.visibility import held
from combat.screens import badges, conditions, lineup, tracks
from combat.screens.fragments import as_html, cached, fragment, joined

# A battle's board has its tally too, and past this many rows makes them lower.
MOST_AT_FULL_HEIGHT = 10
# All that the row's template reads of a fighter. The rest changes often, and would have it drawn again.
ON_A_ROW = ("side", "down", "hidden", "intent", "blood", "blood_pool", "drained", "willpower")


def storytellers(fight: Fight, seated: set[str]) -> SafeString:
    slots, folded, horses = lineup.slots(fight), lineup.folded(fight), fight.horses
    columns = len(folded) > lineup.MOST_IN_A_COLUMN
    tight = squads.is_battle(fight) and len(folded) > MOST_AT_FULL_HEIGHT
    room = badges.LINE // 2 if columns or fight.informal else badges.LINE

    def row(fighter: Fighter, room: int = room) -> SafeString:
        borne = conditions.of(fight, fighter)
        plans = (
            fighter.id in fight.readied,
            fighter.id in seated,
            fight.informal,
            held.covers(fight, fighter),
        )
        place, horse = lineup.place(fight, [fighter], slots), horses.get(fighter.id)
        return _row(fighter, horse, place, slots[fighter.id], borne, plans, room)

    def squad(whole: Squad) -> SafeString:
        members = [row(each, badges.LINE // 2 if _is_large(whole) else room) for each in whole.members]
        return _squad(fight, whole, slots, joined(members), room)

    rows = [squad(each) if isinstance(each, Squad) else row(each) for each in folded]
    return fragment(
        "storyteller/board",
        tally=lineup.tally(fight),
        rows=joined(rows),
        fit="columns" if columns else "tight" if tight else "",
        passes=lineup.passes(fight),
    )


@cached
def _row(
    fighter: Fighter,
    horse: Fighter | None,
    place: str,
    slots: list[Slot],
    borne: list[conditions.Shown],
    state: tuple[bool, bool, bool, bool],
    room: int,
) -> SafeString:
    readied, phone, informal, covered = state
    plans = [
        (any(slot.waited for slot in slots), "waiting"),
        (any(slot.halved for slot in slots) and place != "current", "half an action left"),
        (readied, "declared" if fighter.turn.declared else "action readied"),
        (fighter.pinned, "initiative pinned"),
    ]
    tags = [
        *(tag for tag in badges.tags(fighter) if not (horse and tag[0] == "mounted")),
        *((text, "") for shown, text in plans if shown),
        *_secrets(fighter, covered=covered),
    ]
    rides = lineup.riding(horse) if horse else ""
    return fragment(
        "storyteller/row",
        id=as_html(fighter.id),
        name=as_html(fighter.name),
        horse=horse and horse.id,
        rides=rides,
        fighter={name: getattr(fighter, name) for name in ON_A_ROW},
        score=as_html(fighter.initiative.score if fighter.initiative else "·"),
        botch=bool(fighter.initiative and fighter.initiative.botch),
        place=place,
        phone=phone,
        informal=informal,
        track=tracks.boxes(fighter.track, fighter.health),
        gear=as_html(" · ".join(dict.fromkeys(filter(None, [fighter.weapon, fighter.shield])))),
        celerity=sum(bool(slot.celerity) for slot in slots),
        tags=badges.fitted(tags, room - len(rides)),
        conditions=[] if fighter.down else borne,
    )


def _secrets(fighter: Fighter, *, covered: bool) -> list[badges.Tag]:
    secrets = [
        (fighter.hidden, "hidden"),
        (covered or fighter.turn.awaits_result, "result held"),
        (fighter.shown_name, f"known as {fighter.shown_name}"),
        (fighter.passes_as_mortal, "passes as mortal"),
    ]
    return [(text, "secret") for shown, text in secrets if shown]


def _is_large(squad: Squad) -> bool:
    """Its members stand in two columns."""
    return len(squad.members) > MOST_AT_FULL_HEIGHT


def _squad(fight: Fight, squad: Squad, slots: lineup.Slots, members: SafeString, room: int) -> SafeString:
    ids = {each.id for each in squad.members}
    covered = sum(held.covers(fight, each) for each in squad.members)
    tags = [
        ("hidden" * squad.hidden, "secret"),
        (f"{covered} held" * bool(covered), "secret"),
        *lineup.squad_tags(squad),
    ]
    return fragment(
        "storyteller/squad",
        **lineup.squad_row(fight, squad, slots),
        hidden=squad.hidden,
        topmost=next(each.id for each in fight.lineup if each.id in ids),
        informal=fight.informal,
        duty=battles.duty_of(fight, squad),
        tags=badges.fitted([tag for tag in tags if tag[0]], room // 2),
        members=members,
        columns=_is_large(squad),
    )
