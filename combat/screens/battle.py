"""The card that plays a battle's NPCs, with the line that tells what they last did."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from combat.engine import crowd
from combat.engine.model import codec
from combat.engine.model.commands import PlayOn
from combat.engine.model.fight import Fight
from combat.engine.turns import declarations, squads
from combat.engine.visibility import held
from combat.screens import victory
from combat.screens.fragments import fragment
from combat.screens.loading import Scene, entry_of


def card(scene: Scene, seated: set[str]) -> Iterator[SafeString]:
    """It stays all through a formal round, so that the cards below it keep their place."""
    fight = scene.fight
    declaring = declarations.declarer(fight) is not None
    if not (declaring or squads.is_battle(fight)) or fight.informal or fight.phase == "initiative":
        return
    asked = [prompt.who for prompt in fight.prompts if prompt.in_action and prompt.who not in seated]
    decided = not fight.action and victory.verdict(held.as_known(fight))
    playable = not decided and crowd.first_command(fight, asked) is not None
    squad = squads.by_member(fight).get(declarations.who_is_up(fight))
    last = next((entry_of(line.entry) for line in reversed(scene.lines["all"]) if not line.undone), None)
    yield fragment(
        "cards/battle",
        command=playable and codec.dump(PlayOn(moment=crowd.moment(fight), who=asked)),
        label="Declare for the NPCs" if declaring else _label(fight) if playable else "Play the NPCs",
        declaring=declaring,
        acting=fight.phase == "acting",
        squad=squad and (squad.id, squad.name),
        recap=last.text if last and last.kind == "recap" else "",
    )


def _label(fight: Fight) -> str:
    prompt = next((prompt for prompt in fight.prompts if prompt.in_action), None)
    return "Roll, and play the NPCs" if prompt and prompt.pool else "Play the NPCs"
