"""The Storyteller's screen: the board, the cards that want an answer, and the log."""

from django.utils.safestring import SafeString

from combat.screens import board, diagram, log, storyteller_cards
from combat.screens.fragments import as_html, fragment, joined
from combat.screens.loading import LoadedCampaign, Scene


def screen(campaign: LoadedCampaign, scene: Scene) -> SafeString:
    fight = scene.fight
    seated = {who for character, who in scene.participants.items() if character in campaign.snapshot.seated}
    # What they have summoned is played on their phone too.
    seated |= {each.id for each in fight.fighters.values() if each.owner in seated}
    return fragment(
        "storyteller/screen",
        title=as_html(f"Round {fight.round} · {scene.name}"),
        fight_id=as_html(scene.id if scene.running else ""),
        informal=fight.informal,
        heading=storyteller_cards.heading(scene),
        invite=scene.running and fight.round == 1 and fight.phase == "initiative" and not seated,
        revision=as_html(scene.revision),
        can_undo=scene.head > 1,
        can_redo=scene.can_redo,
        board=board.storytellers(fight, seated),
        cards=joined(storyteller_cards.cards(campaign, scene, seated)),
        sketch=scene.sketch.shown
        and fragment("sketch/tools", locked=scene.sketch.locked) + diagram.storytellers(scene),
        log=log.storytellers(scene.lines["all"]),
    )
