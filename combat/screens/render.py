"""The one function behind a page, a plain GET, a post's answer and the stream."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from django.http import Http404
from django.utils.safestring import SafeString

from combat.screens import loading, player, storyteller
from combat.screens.viewers import Viewer


class Screen(NamedTuple):
    html: SafeString
    as_of: int
    # Lets a browser check, at each heartbeat, that it holds what the server last sent.
    digest: str


def screens(stage: loading.Stage, viewers: Collection[Viewer]) -> dict[Viewer, Screen]:
    """A Storyteller whose fight is gone gets none."""
    with stage.turn:
        drawn = {viewer: _drawn(stage, viewer) for viewer in viewers}
    return {
        viewer: Screen(html, stage.as_of, hashlib.blake2b(html.encode(), digest_size=6).hexdigest())
        for viewer, html in drawn.items()
        if html
    }


def screen_of(viewer: Viewer) -> Screen:
    if screen := screens(loading.load(viewer.campaign_id, [viewer]), [viewer]).get(viewer):
        return screen
    raise Http404


def _drawn(stage: loading.Stage, viewer: Viewer) -> SafeString | None:
    scene = stage.scene_for(viewer)
    if scene is None:
        return None if viewer.role == "storyteller" else player.idle(stage, viewer.character_id)
    if viewer not in scene.drawn:
        if viewer.role == "storyteller":
            scene.drawn[viewer] = storyteller.screen(stage, scene)
        else:
            if player.Common not in scene.drawn:
                scene.drawn[player.Common] = player.common(scene)
            who, phone = scene.parts.get(viewer.character_id), viewer.role == "player"
            scene.drawn[viewer] = player.screen(scene, scene.drawn[player.Common], who, phone=phone)
    html: SafeString = scene.drawn[viewer]
    return html
