"""Everything that a campaign's screens need, in a number of queries that nothing in the fight changes."""

import json
import threading
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.http import Http404
from django.utils.functional import cached_property

from combat import sql
from combat.engine.model import codec
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.visibility import view
from combat.screens.viewers import Viewer
from combat.services import pictures, sketch, states
from combat.services.placing import Spot
from combat.services.snapshot import Snapshot, snapshot_of

# Every screen reads the latest lines again at each step. Nothing may change what this gives.
entry_of = lru_cache(maxsize=4096)(codec.load_entry)


@dataclass
class Scene:
    """One fight at one revision."""

    id: int
    name: str
    running: bool
    revision: int
    head: int
    state: str
    can_redo: bool
    sketch: sketch.Sketch
    drafts: dict[str, Any]
    # Each character's fighter. A join that was undone and done again leaves the later one.
    participants: dict[int, str]
    change_mark: str
    # What `render` has drawn of it.
    drawn: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def fight(self) -> Fight:
        return states.load(self.state)

    @cached_property
    def table(self) -> Fight:
        return view.for_table(self.fight)

    @cached_property
    def spots(self) -> dict[str, Spot]:
        return sketch.spots(self.sketch, self.fight)

    @cached_property
    def pictures(self) -> pictures.FightPictures:
        return pictures.of_fight(self.id, self.change_mark)

    @cached_property
    def lines(self) -> dict[str, list[sql.Logged]]:
        return sql.log(self.id, self.revision, self.fight.round, self.fight.told)

    @cached_property
    def round_entries(self) -> list[Entry]:
        entries = (entry_of(line.entry) for line in self.lines["all"] if not line.undone)
        return [entry for entry in entries if entry.round == self.fight.round]


@dataclass
class LoadedCampaign:
    """A campaign at one moment."""

    campaign_id: int
    name: str
    change_mark: str
    # Running fights, the latest first; then closed ones.
    scenes: list[Scene]
    # Held while drawing. A post's answer and the streams want the same scene at the same moment:
    # one draws it and the other finds it done.
    turn: AbstractContextManager[bool]

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot_of(self.campaign_id, self.change_mark)

    def scene_for(self, viewer: Viewer) -> Scene | None:
        if viewer.encounter_id:
            return next((scene for scene in self.scenes if scene.id == viewer.encounter_id), None)
        theirs = (
            scene
            for scene in self.scenes
            if scene.running and scene.participants.get(viewer.character_id) in scene.fight.fighters
        )
        first = self.scenes[0] if self.scenes else None
        return next(theirs, first) if viewer.character_id else first


def load(campaign_id: int, viewers: Collection[Viewer]) -> LoadedCampaign:
    found = sql.campaign(campaign_id, [viewer.encounter_id for viewer in viewers if viewer.encounter_id])
    if found is None:
        raise Http404
    latest = _latest(campaign_id)
    # A scene whose row and change mark are the same as last time can serve again.
    keys = [(found.change_mark, row) for row in found.fights]
    with latest.turn:
        latest.scenes = {key: latest.scenes.get(key) or _scene(*key) for key in keys}
        return LoadedCampaign(
            campaign_id, found.name, found.change_mark, list(latest.scenes.values()), latest.turn
        )


@dataclass
class _Latest:
    scenes: dict[tuple[str, sql.FightRow], Scene] = field(default_factory=dict)
    turn: AbstractContextManager[bool] = field(default_factory=threading.Lock)


@lru_cache(maxsize=256)
def _latest(campaign_id: int) -> _Latest:
    return _Latest()


def _scene(change_mark: str, row: sql.FightRow) -> Scene:
    return Scene(
        id=row.id,
        name=row.name,
        running=row.running,
        revision=row.revision,
        head=row.head,
        state=row.state,
        can_redo=row.can_redo,
        sketch=sketch.load(json.loads(row.sketch)),
        drafts=json.loads(row.drafts),
        participants=dict(json.loads(row.participants)),
        change_mark=change_mark,
    )
