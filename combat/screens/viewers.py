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
        if found := sql.campaign_if_storyteller(fight_id, _user_id(request)):
            return Viewer("storyteller", found, encounter_id=fight_id)
    elif campaign_id:
        if seat := seat_of(request, campaign_id):
            return Viewer("player", campaign_id, character_id=seat.character_id)
    elif "\0" not in key:
        for found in Campaign.kept.filter(table_key=key).values_list("pk", flat=True):
            return Viewer("table", found)
    raise Http404


def _user_id(request: HttpRequest) -> int | None:
    """Django proves a session once. After that one query asks whether anything has ended it."""
    key = request.session.session_key
    if key is None:
        return request.user.pk
    proof = _proof(key)
    if proof.user_id and sql.is_still_signed_in(key, proof.user_id, proof.password_hash):
        return proof.user_id
    if isinstance(request.user, User):
        proof.user_id, proof.password_hash = request.user.pk, request.user.password
    return request.user.pk


@dataclass
class _Proof:
    user_id: int = 0
    password_hash: str = ""


@lru_cache(maxsize=1024)
def _proof(session_key: str) -> _Proof:
    return _Proof()
