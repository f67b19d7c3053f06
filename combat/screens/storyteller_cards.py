"""The cards on the Storyteller's screen: whatever wants an answer now."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.turns import declarations
from combat.engine.visibility import held
from combat.screens import (
    battle,
    beast,
    closed,
    declaring,
    forecasts,
    initiative,
    offers,
    prompts,
    running,
    telling,
    victory,
)
from combat.screens.fragments import as_html, fragment
from combat.screens.loading import LoadedCampaign, Scene
from combat.screens.turns import Actor

Cards = Iterator[SafeString]

PHASES = {"initiative": "Initiative", "acting": "Actions", "synopsis": "Synopsis", "over": "Over"}
STEPS = {"To hit": ("ride", "to_hit"), "Dodge": ("defend", "dodge"), "Damage": ("damage",), "Soak": ("soak",)}
# How many of them an attack has, by the harm that it does.
STEPS_TAKEN = {"none": 2, "measures": 3, "wounds": 4}


def heading(scene: Scene) -> SafeString:
    """The round, and the switches of the whole fight."""
    fight = scene.fight
    return fragment(
        "storyteller/heading",
        name=scene.name,
        round=as_html(fight.round),
        phase="Informal" if fight.informal and scene.running else PHASES[fight.phase],
        running=scene.running,
        hold=fight.hold,
        private=fight.private,
        real_dice=fight.real_dice,
        informal=fight.informal,
        sketch=scene.sketch.shown,
    )


def cards(campaign: LoadedCampaign, scene: Scene, seated: set[str]) -> list[SafeString]:
    """In the order that they want answering: Enter belongs to the first that waits on the Storyteller."""
    if not scene.running:
        return closed.for_storyteller(campaign, scene)
    fight = scene.fight
    return [
        *battle.card(scene, seated),
        *offers.cards(campaign, scene),
        *beast.offers(fight),
        *_under_way(fight),
        *_prompts(fight, seated),
        *initiative.card(fight, seated),
        *running.cards(fight),
        *_victory(fight),
        *_turn(scene, seated),
        *_round_end(scene),
    ]


def _prompts(fight: Fight, seated: set[str]) -> Cards:
    for prompt in sorted(fight.prompts, key=lambda prompt: not prompt.in_action):
        if prompt.kind != "initiative" or prompt.draft:
            phone = prompt.who in seated and not prompt.private
            yield prompts.card(fight, prompt, storyteller=True, on_phone=phone)


def _victory(fight: Fight) -> Cards:
    # Ending it over a held result would give that result away.
    if fight.phase != "synopsis" and not fight.action and (verdict := victory.verdict(held.as_known(fight))):
        yield fragment("cards/victory", verdict=verdict, round=fight.round)


def _turn(scene: Scene, seated: set[str]) -> Cards:
    fight = scene.fight
    if fight.current and not fight.action:
        fighter = fight.fighters[declarations.who_is_up(fight)]
        # An action that is still readied on its own turn was undone, and waits for the Storyteller.
        awaited = fighter.id in seated and fighter.id not in fight.readied
        since = scene.lines["all"][-1].at if awaited else 0
        actor = Actor(fight, fighter, storyteller=True)
        entries = scene.round_entries if actor.declares else []
        declared = [each.text for each in entries if each.kind == "declare"]
        yield declaring.form(actor, on_phone=bool(since), since=as_html(since), declared=declared)


def _round_end(scene: Scene) -> Cards:
    fight = scene.fight
    if fight.informal:
        yield fragment("cards/informal")
    if fight.phase == "synopsis" or fight.informal:
        yield telling.card(scene)
    elif fight.phase == "acting" and not fight.queue:
        yield fragment("cards/round_done", round=fight.round)


def _under_way(fight: Fight) -> Cards:
    if (action := fight.action) is None:
        return
    by = as_html(fight.fighters[action.by].name)
    if not action.strike:
        target = fight.fighters[action.target].name if action.aimed_at else ""
        yield fragment(
            "cards/under_way", by=by, target=target, what=action.definition.name, words=action.description
        )
        return
    wounds = action.strike.harm == "wounds"
    asked = {prompt.kind for prompt in fight.prompts if prompt.in_action}
    steps = list(STEPS.items())[: STEPS_TAKEN[action.strike.harm]]
    yield fragment(
        "cards/under_way",
        by=by,
        target=as_html(fight.fighters[action.target].name),
        what=action.definition.name,
        weapon=action.weapon.name,
        aim=(action.aim or "").replace("_", " "),
        held=action.held,
        words=action.description,
        steps=[(name, bool(asked.intersection(kinds))) for name, kinds in steps],
        odds=wounds and forecasts.odds(fight, action),
    )
