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
    found, common = {}, {}
    for viewer in viewers:
        scene = stage.scene_for(viewer)
        if viewer.role == "storyteller":
            if scene is None:
                continue
            html = storyteller.screen(stage, scene)
        elif scene is None:
            html = player.idle(stage, viewer.character_id)
        else:
            if scene.id not in common:
                common[scene.id] = player.common(scene)
            who = scene.parts.get(viewer.character_id)
            html = player.screen(scene, common[scene.id], who, phone=viewer.role == "player")
        found[viewer] = Screen(html, stage.as_of, hashlib.blake2b(html.encode(), digest_size=6).hexdigest())
    return found


def screen_of(viewer: Viewer) -> Screen:
    if screen := screens(loading.load(viewer.campaign_id, [viewer]), [viewer]).get(viewer):
        return screen
    raise Http404
