"""What the Storyteller posts from the synopsis card, and from a closed fight's recap."""

from django.http import HttpRequest

from combat.engine.basics import SYNOPSIS_LENGTH
from combat.engine.errors import Forbidden, Refused, Stale
from combat.engine.model.fight import Fight
from combat.screens.viewers import Viewer
from combat.services import telling, writing
from combat.views import forms
from combat.views.live import change


@change
def draft(request: HttpRequest, viewer: Viewer) -> None:
    text, round = _text(request), _round(request)
    with writing.locked(viewer.encounter_id) as encounter:
        # A save that arrives after the round was published is of no use.
        if round == _being_told(writing.state_of(encounter)):
            _check_unchanged(request, encounter.drafts.get(str(round), {}).get("text", text))
            telling.keep_edit(encounter, round, text, request.POST.get("base", ""))


@change
def facts(request: HttpRequest, viewer: Viewer) -> None:
    """Leave a fact out, or put it back."""
    out, round = "leave_out" in request.POST, _round(request)
    with writing.locked(viewer.encounter_id) as encounter:
        if round != _being_told(writing.state_of(encounter)):
            raise Stale("That round has already been told.")
        telling.leave_out(
            encounter, round, request.POST.get("leave_out" if out else "put_back", "").split(), out=out
        )


@change
def recap(request: HttpRequest, viewer: Viewer) -> None:
    text = _text(request)
    with writing.locked(viewer.encounter_id) as encounter:
        telling.send_recap(encounter, writing.state_of(encounter), text)
        telling.keep_edit(encounter, telling.WHOLE_FIGHT, text, request.POST.get("base", ""))


def _being_told(fight: Fight) -> int:
    return telling.WHOLE_FIGHT if fight.phase == "over" else fight.round


def _round(request: HttpRequest) -> int:
    return forms.convert({"round": request.POST.get("round", "")}, dict[str, int])["round"]


def _text(request: HttpRequest) -> str:
    text = request.POST.get("text", "").replace("\r\n", "\n")
    if len(text) > SYNOPSIS_LENGTH:
        raise Refused(f"A synopsis can be at most {SYNOPSIS_LENGTH:,} characters.")
    return text


def _check_unchanged(request: HttpRequest, stored: str) -> None:
    """Words that another tab has saved are written over only on insisting."""
    known = [
        request.POST.get(name, stored).replace("\r\n", "\n").strip() for name in ("text", "saved", "sent")
    ]
    if stored.strip() not in known and not request.POST.get("force"):
        raise Forbidden(f"Not saved: this synopsis was changed in another tab, where it reads “{stored}”")
