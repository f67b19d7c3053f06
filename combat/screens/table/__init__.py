"""The table screen, for a TV. All that is drawn here comes from the players' view."""

from django.utils.safestring import SafeString

from combat.screens import closed, diagram, faces
from combat.screens.fragments import fragment, fresh
from combat.screens.loading import LoadedCampaign, Scene
from combat.screens.status import header, status_of
from combat.screens.table import lineup, spotlight


def idle(campaign: LoadedCampaign) -> SafeString:
    return fresh("table/idle", campaign=campaign.name)


def screen(scene: Scene) -> SafeString:
    table, lines = scene.table, scene.lines["public"]
    status = status_of(table, None, lines[-1].at if lines else 0)
    current = table.current and table.fighters[table.current.who]
    heading = header(
        "table/status",
        status,
        name=scene.name,
        side=current and current.side,
        piece=current and diagram.piece(current, faces.of(scene, storyteller=False)[current.id]),
    )
    middle, margin = spotlight.shown(scene)
    return fragment(
        "table/screen",
        title=scene.name,
        status=heading,
        order=lineup.order(table),
        middle=middle,
        margin=margin,
        aftermath="" if scene.running else closed.for_players(scene),
        sketch=scene.sketch.shown and diagram.public(scene, table),
    )
