"""What a replay says: the JSON report, and the fight told in words."""

from collections.abc import Iterable, Iterator

from combat import synopsis
from combat.engine.model.dice import Roll
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Entry
from combat.engine.rules import guns
from combat.engine.visibility import view
from combat.engine.words import printable
from combat.fightfile.playing import Played
from combat.fightfile.reading import FightFile
from combat.fightfile.text import Json


def standing(fight: Fight) -> Json:
    return {
        "round": fight.round,
        "queue": [fight.fighters[slot.who].name for slot in fight.queue],
        "combatants": {fighter.name: _combatant(fighter) for fighter in fight.fighters.values()},
    }


def report(played: Played) -> Json:
    fight, ended = played.fight, played.ended
    now = standing(fight)
    for fighter in fight.fighters.values():
        weapon = fight.gear(fighter, "weapon") if fight.sheet.ammunition else None
        now["combatants"][fighter.name] |= {
            "traits": fighter.traits,
            "generation": fighter.generation,
            "rounds": weapon and guns.rounds_left(fighter, weapon),
        }
    return {
        "refused": played.refused,
        **now,
        "phase": fight.phase,
        "rolls": [_roll(fight, entry, entry.roll) for entry in played.entries if entry.roll],
        "waiting": [{"by": fight.fighters[each.who].name, "roll": each.kind} for each in fight.prompts],
        "log": [_said(entry) for entry in played.entries],
        "public": _public(played),
        "seen": [fighter.name for fighter in view.for_table(fight).present],
        **({"draft": synopsis.draft(ended.end, ended.entries, ended.start)} if ended else {}),
    }


def _public(played: Played) -> list[str]:
    """The step that tells a round also lets out the lines that were held for it."""
    told, ended, entries = played.fight.told, played.ended, played.entries
    if ended and ended.end.round <= told:
        own = set(map(id, entries))
        entries = [entry for entry in ended.entries if entry.held and id(entry) not in own] + entries
    lines = filter(None, (view.said(entry, told) for entry in entries if not entry.echo))
    return [f'{line.text} "{line.words}"' if line.words else line.text for line in lines]


def tell(file: FightFile, steps: Iterable[Played]) -> Iterator[str]:
    return map(printable, _lines(file, steps))


def _lines(file: FightFile, steps: Iterable[Played]) -> Iterator[str]:
    fight, width = file.first, len(str(len(file.steps))) + 2
    yield f"{file.title or 'A fight'} ({fight.rules_name} rules)"
    yield ""
    for number, played in enumerate(steps, 1):
        lines = [f"Refused: {played.refused}"] if played.refused else []
        for entry in played.entries:
            lines += [_said(entry), *([f"    {_working(entry.roll)}"] if entry.roll else [])]
        if played.fight.queue and (not fight.queue or played.fight.round != fight.round):
            lines.append(f"Order: {', '.join(standing(played.fight)['queue'])}.")
        fight = played.fight
        for at, line in enumerate(lines or ["Noted."]):
            yield ("" if at else f"{number}.").ljust(width) + line
    yield ""
    yield "At the end:"
    for fighter in fight.fighters.values():
        facts = [f"wounds {fighter.track}" if fighter.track else "unhurt"]
        facts += [f"blood {fighter.blood}"] if fighter.blood_pool else []
        facts += [
            f"Willpower {fighter.willpower}",
            *(each.replace("_", " ") for each in fighter.status),
        ]
        facts += [effect.name for effect in fighter.other_conditions] + (["has left"] if fighter.gone else [])
        yield f"  {fighter.name}: {', '.join(facts)}"
    for prompt in fight.prompts:
        if prompt.kind != "fate":
            yield f"  Still asked of {fight.fighters[prompt.who].name}: {prompt.kind.replace('_', '-')}"


def _said(entry: Entry) -> str:
    return f'{entry.text} "{entry.typed or entry.words}"' if entry.words else entry.text


def _working(roll: Roll) -> str:
    pool = roll.pool
    difficulty = f", difficulty {pool.difficulty}" if pool.size and not pool.flat else ""
    faces = f"; rolled {' '.join(map(str, roll.faces))}" if roll.faces else ""
    return (pool.working + difficulty + faces).replace("−", "-")


def _combatant(fighter: Fighter) -> Json:
    return {
        "track": fighter.track,
        "blood": fighter.blood,
        "willpower": fighter.willpower,
        "weapon": fighter.weapon,
        "armor": fighter.armor,
        "shield": fighter.shield,
        "conditions": fighter.status,
        "effects": [effect.name for effect in fighter.other_conditions],
    }


def _roll(fight: Fight, entry: Entry, roll: Roll) -> Json:
    pool = roll.pool
    return {
        "by": fight.fighters[entry.by or ""].name,
        "roll": entry.roll_kind,
        "pool": pool.size,
        "difficulty": None if pool.flat else pool.difficulty,
        "total" if pool.flat else "successes": roll.score,
        "botch": roll.botch,
        "faces": list(roll.faces),
        "working": pool.working,
    }
