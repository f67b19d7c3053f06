"""The one function behind a page, a plain GET, a post's answer and the stream."""

import hashlib
import threading
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from cachetools import FIFOCache
from django.http import Http404
from django.utils.safestring import SafeString

from combat.screens import faces, loading, player, storyteller, table
from combat.screens.viewers import Viewer

# How many of a viewer's screens are kept, to tell a page that holds one what has changed since.
KEPT_SCREENS = 3

_keeping = threading.Lock()


class Screen(NamedTuple):
    body: bytes
    # Names a screen by what it shows. A number would count secret steps, and a clock can go back.
    digest: str

    @property
    def html(self) -> SafeString:
        return SafeString(self.body.decode())


def screens(campaign: loading.LoadedCampaign, viewers: Collection[Viewer]) -> dict[Viewer, Screen]:
    """A Storyteller whose fight is gone gets none."""
    with campaign.turn:
        drawn = {viewer: screen for viewer in viewers if (screen := _drawn(campaign, viewer))}
        for viewer, screen in drawn.items():
            with _keeping:
                _kept(viewer)[screen.digest] = screen.body
    return drawn


def screen_of(viewer: Viewer) -> Screen:
    if screen := screens(loading.load(viewer.campaign_id, [viewer]), [viewer]).get(viewer):
        return screen
    raise Http404


def earlier(viewer: Viewer, digest: str) -> bytes:
    """The screen that a page says it holds. Empty if this process does not know it."""
    with _keeping:
        return _kept(viewer).get(digest, b"")


@lru_cache(maxsize=1024)
def _kept(viewer: Viewer) -> FIFOCache[str, bytes]:
    return FIFOCache(KEPT_SCREENS)


def _drawn(campaign: loading.LoadedCampaign, viewer: Viewer) -> Screen | None:
    scene = campaign.scene_for(viewer)
    if scene is None:
        if viewer.role == "storyteller":
            return None
        return _sealed(
            table.idle(campaign) if viewer.role == "table" else player.idle(campaign, viewer.character_id)
        )
    if viewer not in scene.drawn:
        html = faces.filled(_html(campaign, scene, viewer), scene, storyteller=viewer.role == "storyteller")
        scene.drawn[viewer] = _sealed(html)
    drawn: Screen = scene.drawn[viewer]
    return drawn


def _html(campaign: loading.LoadedCampaign, scene: loading.Scene, viewer: Viewer) -> SafeString:
    if viewer.role == "storyteller":
        return storyteller.screen(campaign, scene)
    if viewer.role == "table":
        return table.screen(scene)
    if player.Common not in scene.drawn:
        scene.drawn[player.Common] = player.common(scene)
    return player.screen(campaign, scene, scene.drawn[player.Common], viewer.character_id)


def _sealed(html: SafeString) -> Screen:
    body = html.encode()
    return Screen(body, hashlib.sha1(body, usedforsecurity=False).hexdigest()[:12])
