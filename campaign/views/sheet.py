"""Making, copying and editing a sheet."""

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.views.decorators.cache import never_cache

from campaign import pictures
from campaign.models import Character
from campaign.services import stale
from campaign.services.access import campaigns_of, storytellers_campaign
from campaign.services.names import unused_name
from campaign.services.sheet_values import (
    FIGHT_OWNS,
    GEAR,
    NAME_TAKEN,
    NEW_TRAITS,
    Values,
    blood_pool,
    dress,
    fill,
    name_is_taken,
    values_of,
)
from campaign.views.sheet_form import SheetForm, page_context
from combat.models import Encounter
from combat.screens import pickers
from combat.services import roster, sheets
from combat.services.pictures import set_portrait


def sheets_of(request: HttpRequest) -> QuerySet[Character]:
    return Character.kept.filter(campaign__in=campaigns_of(request))


def holder(character: Character) -> Encounter | None:
    """The fight that owns this sheet's health and blood."""
    participant = character.parts.filter(held=True).first() if character.pk else None
    return participant.encounter if participant else None


def _fit_pools(form: SheetForm, character: Character) -> None:
    """Points typed above their pool are refused; a pool that shrank takes its points down with it."""
    for name, most, words in (
        ("blood", blood_pool(character), "The blood pool holds"),
        ("willpower", character.willpower_rating, "Willpower is rated"),
    ):
        points = getattr(character, name)
        if points is None or points <= most:
            continue
        if points != form.now[name]:
            form.add_error(name, f"{words} {most}, so {points} is too many.")
        setattr(character, name, most)


def _fit_wounds(form: SheetForm, character: Character, now: Values) -> None:
    boxes = sheets.health_of(character, sheets.rule_sheet_of(character.campaign)).boxes
    edited = (character.track, character.health_track) != (now["track"], now["health_track"])
    if edited and len(character.track) > boxes:
        form.add_error("track", f"The track has {boxes} boxes, so {len(character.track)} are too many.")


def _save(form: SheetForm, character: Character, values: Values, now: Values) -> None:
    is_new = character.pk is None
    if (is_new or values["name"] != now["name"]) and name_is_taken(character, values["name"]):
        form.add_error("name", NAME_TAKEN)
    if form.errors:
        return
    try:
        with transaction.atomic():
            # A needless save would count as an edit, after which a closed fight cannot be reopened.
            if is_new or values != now:
                character.save()
    except IntegrityError:
        form.add_error("name", NAME_TAKEN)
        return
    if is_new or any(values[place] != now[place] for place in GEAR):
        dress(character, values)
    if character.role != Character.Role.PLAYER and hasattr(character, "seat"):
        character.seat.delete()
    roster.follow_role(character, now["role"])


def _store(request: HttpRequest, form: SheetForm, character: Character, held: bool) -> bool:
    now = form.now
    values = {name: form.cleaned_data[name] for name in now}
    fill(character, values)
    _fit_pools(form, character)
    if not held:
        _fit_wounds(form, character, now)
    _save(form, character, values, now)
    if form.errors:
        return False
    messages.success(request, f"{character} is saved.")
    if form.left_out:
        lost = get_text_list([*form.left_out], "and")
        messages.warning(request, f"A fight now holds this sheet, so your edit to {lost} was left out.")
    return True


def _keep_portrait(request: HttpRequest, character: Character) -> None:
    if image := pickers.carried_by(request.POST):
        try:
            pictures.check(image, pictures.PORTRAIT)
            set_portrait(character, "", image)
        except pictures.BadPicture as refusal:
            messages.warning(request, f"The portrait was left out. {refusal}")


def _portraits(request: HttpRequest, form: SheetForm, character: Character, source: Character) -> SafeString:
    if character.pk:
        return pickers.of_sheet(character, form["shown_name"].value() or "")
    if form.is_bound:
        return pickers.unsaved(character, pickers.carried_by(request.POST))
    copied = source.portraits.filter(disguise="").first() if source.pk else None
    return pickers.unsaved(character, bytes(copied.image) if copied else None)


def _edit(request: HttpRequest, character: Character, source: Character) -> HttpResponse:
    campaign, fight, name = character.campaign, holder(character), character.name
    values = values_of(source)
    if source is not character:
        fresh = values_of(character)
        values |= {field: fresh[field] for field in ("name", *FIGHT_OWNS) if field != "role"}
    posted = request.POST if request.method == "POST" else None
    if posted and not character.pk:
        # Nothing is stored yet, so what the form showed is what is saved.
        values |= stale.recall(posted.get(stale.OPENED, "")) or {}
    form = SheetForm(posted, character, campaign.items.all(), values, bool(fight))
    if form.is_valid() and _store(request, form, character, bool(fight)):
        _keep_portrait(request, character)
        if "another" in request.POST:
            return redirect(reverse("new_sheet", args=[campaign.pk], query={"role": character.role}))
        return redirect("campaign", campaign.pk)
    context = {
        "campaign": campaign,
        "character": character,
        "heading": name if character.pk else f"Copy of {source}" if source.pk else "New character",
        "fight": fight,
        "portraits": _portraits(request, form, character, source),
        "back": reverse("sheet", args=[source.pk]) if source.pk else reverse("campaign", args=[campaign.pk]),
    }
    usual_track = sheets.rule_sheet_of(campaign).health_track
    form.fields["health_track"].widget.attrs["placeholder"] = " ".join(map(str, usual_track))
    return render(request, "campaign/sheet.html", context | page_context(form))


@never_cache
@transaction.atomic
def new_sheet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    character = Character(campaign=storytellers_campaign(request, campaign_id), traits=NEW_TRAITS)
    if (role := request.GET.get("role", "")) in Character.Role.values:
        character.role = role
    if role == Character.Role.TEMPLATE:
        character.kind = Character.Kind.MORTAL
    return _edit(request, character, character)


@never_cache
@transaction.atomic
def copy_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    source = get_object_or_404(sheets_of(request), pk=character_id)
    names = Character.kept.filter(campaign=source.campaign).values_list("name", flat=True)
    copy = Character(campaign=source.campaign, name=unused_name(source.name, names), traits=source.traits)
    return _edit(request, copy, source)


@never_cache
@transaction.atomic
def sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    mine = sheets_of(request)
    # Locked, so that a fight cannot close between reading the sheet and writing it.
    # A full lock would also block a roster that refers to the sheet, and the two could deadlock.
    locked = mine.select_for_update(of=["self"], no_key=True) if request.method == "POST" else mine
    character = get_object_or_404(locked, pk=character_id)
    return _edit(request, character, character)
