"""Who is looking, proved from the request. Pages and streams both come through here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest

from campaign.models import Campaign
from campaign.services.access import seat_of
from combat import sql


@dataclass(frozen=True)
class Viewer:
    role: Literal["storyteller", "player", "table"]
    campaign_id: int
    # The Storyteller's screen is of one fight; the others follow the campaign.
    encounter_id: int = 0
    character_id: int = 0

    @property
    def compressed(self) -> bool:
        """Not the Storyteller's, whose secrets stand beside players' words: its size would tell (BREACH)."""
        return self.role != "storyteller"


def viewer_of(request: HttpRequest, fight_id: int = 0, campaign_id: int = 0, key: str = "") -> Viewer:
    """Takes the arguments of a Storyteller's, a seat's or a table screen's route."""
    if fight_id:
        if found := _campaign_if_storyteller(request, fight_id):
            return Viewer("storyteller", found, encounter_id=fight_id)
    elif campaign_id:
        if seat := seat_of(request, campaign_id):
            return Viewer("player", campaign_id, character_id=seat.character_id)
    elif "\0" not in key:
        for found in Campaign.kept.filter(table_key=key).values_list("pk", flat=True):
            return Viewer("table", found)
    raise Http404


def _campaign_if_storyteller(request: HttpRequest, fight_id: int) -> int | None:
    """Django proves whose session it is once. After that the query asks whether anything has ended it."""
    proof = _proof(request.session.session_key)
    if proof.who and (found := sql.campaign_if_storyteller(fight_id, proof.who)):
        return found
    if not isinstance(user := request.user, User):
        return None
    # Proving it may have given the session a new key.
    key = request.session.session_key or ""
    who = _proof(key).who = sql.SignedIn(key, user.pk, user.password)
    return sql.campaign_if_storyteller(fight_id, who)


@dataclass
class _Proof:
    who: sql.SignedIn | None = None


@lru_cache(maxsize=1024)
def _proof(session_key: str | None) -> _Proof:
    return _Proof()
