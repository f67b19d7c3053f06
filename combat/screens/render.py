"""The one function behind a page, a plain GET, a post's answer and the stream."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from django.http import Http404
from django.utils.safestring import SafeString

from combat.screens import loading, player, storyteller
from combat.screens.viewers import Viewer


class Screen(NamedTuple):
    as_of: int
    body: bytes
    # Lets a browser check, at each heartbeat, that it holds what the server last sent.
    digest: str

    @property
    def html(self) -> SafeString:
        return SafeString(self.body.decode())


def screens(stage: loading.Stage, viewers: Collection[Viewer]) -> dict[Viewer, Screen]:
    """A Storyteller whose fight is gone gets none."""
    with stage.turn:
        drawn = {viewer: _drawn(stage, viewer) for viewer in viewers}
    return {viewer: Screen(stage.as_of, *found) for viewer, found in drawn.items() if found}


def screen_of(viewer: Viewer) -> Screen:
    if screen := screens(loading.load(viewer.campaign_id, [viewer]), [viewer]).get(viewer):
        return screen
    raise Http404


def _drawn(stage: loading.Stage, viewer: Viewer) -> tuple[bytes, str] | None:
    scene = stage.scene_for(viewer)
    if scene is None:
        return None if viewer.role == "storyteller" else _sealed(player.idle(stage, viewer.character_id))
    if viewer not in scene.drawn:
        scene.drawn[viewer] = _sealed(_html(stage, scene, viewer))
    drawn: tuple[bytes, str] = scene.drawn[viewer]
    return drawn


def _html(stage: loading.Stage, scene: loading.Scene, viewer: Viewer) -> SafeString:
    if viewer.role == "storyteller":
        return storyteller.screen(stage, scene)
    if player.Common not in scene.drawn:
        scene.drawn[player.Common] = player.common(scene)
    who, phone = scene.parts.get(viewer.character_id), viewer.role == "player"
    return player.screen(scene, scene.drawn[player.Common], who, phone=phone)


def _sealed(html: SafeString) -> tuple[bytes, str]:
    body = html.encode()
    return body, hashlib.blake2b(body, digest_size=6).hexdigest()
