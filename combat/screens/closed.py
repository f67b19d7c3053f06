"""A closed fight: who fell and how, how the coterie stands, what lasts, and the recap."""

from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString

from combat import synopsis
from combat.engine.model.log import Entry
from combat.engine.traits import label
from combat.engine.words import listed, signed
from combat.screens import beast, prompts, tracks
from combat.screens.fragments import fragment, fresh
from combat.screens.loading import LoadedCampaign, Scene
from combat.screens.telling import editor
from combat.services import one_offs, telling


class History(NamedTuple):
    entries: list[Entry]
    recap: synopsis.Recap


def _history(scene: Scene) -> History:
    """Read once for all who look at this scene."""
    if History not in scene.drawn:
        entries, start = telling.entries_of(scene.id), telling.start_of(scene.id, scene.head, 1)
        left_out = {key for kept in scene.drafts.values() for key in kept.get("left_out", ())}
        scene.drawn[History] = History(entries, synopsis.recap(start, scene.fight, entries, left_out))
    history: History = scene.drawn[History]
    return history


def for_storyteller(campaign: LoadedCampaign, scene: Scene) -> list[SafeString]:
    fight, (entries, recap) = scene.fight, _history(scene)
    words = editor(recap.draft, scene.drafts.get(str(telling.WHOLE_FIGHT), {}))
    sent = telling.sent_recap(entries)
    fallen = sorted(
        (recap.falls.get(each.id, (0, "")), each.down, each.name)
        for each in fight.fighters.values()
        if each.down
    )
    coterie = [each for each in fight.fighters.values() if each.player and not each.owner]
    return [
        *(prompts.card(fight, prompt, storyteller=True) for prompt in fight.prompts),
        *beast.offers(fight),
        fresh(
            "cards/closed",
            campaign_id=campaign.campaign_id,
            fight_id=scene.id,
            quick=list(one_offs.of(scene.id).values_list("pk", "name")),
            coterie=[(each, tracks.boxes(each.track, each.health)) for each in coterie],
            fallen=[
                (listed([name for *_, name in alike]), state, *fall)
                for (fall, state), alike in groupby(fallen, lambda each: each[:2])
            ],
            consequences=[entry for entry in entries if entry.kind == "consequence"],
            changed=[(each.name, _lasting(each.lasting)) for each in fight.fighters.values() if each.lasting],
            unrolled=[(fight.fighters[offer.who].name, offer) for offer in fight.offers if not offer.owed],
        ),
        fresh(
            "cards/recap",
            **words,
            round=telling.WHOLE_FIGHT,
            sent=bool(sent),
            current=sent and (sent.typed or sent.words) == words["text"].strip(),
        ),
    ]


def for_players(scene: Scene, who: str | None = None) -> SafeString:
    """The table's part and, for the player of one fighter, their own consequences."""
    entries, recap = _history(scene)
    own = [entry for entry in entries if entry.kind == "consequence" and who and entry.target == who]
    fighter = scene.fight.fighters.get(who or "")
    changed = [(_lasting(fighter.lasting), "")] if fighter and fighter.lasting else []
    return fragment(
        "aftermath",
        fallen=recap.fallen,
        consequences=[(entry.public, entry.words) for entry in own if entry.public] + changed,
    )


def _lasting(changes: dict[str, int]) -> str:
    """What powers and checks have done to a sheet for good."""
    return ", ".join(f"{label(trait)} {signed(change)}" for trait, change in changes.items()) + "."
