"""A player enters, pastes or changes a sheet, and the Storyteller accepts or declines it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaign.models import Campaign, Character, Proposal, new_key
from campaign.services import proposals, seating, surprises
from campaign.services.access import seat_cookie, seat_of, set_lasting_cookie, storytellers_campaign
from campaign.services.sheet_values import COLUMNS, Values, value_name, values_of, with_gear_ids
from campaign.views.joining import dead_link, link_cookie, pending_character
from campaign.views.sheet_form import SheetForm, page_context
from combat.engine.errors import Refused
from combat.engine.traits import label
from combat.services import holds

PASTED_LENGTH = 300_000


class ProposalForm(SheetForm):
    """The part of a sheet that is the player's. The rest is blank, even in the form's hidden field."""

    message = forms.CharField(label="A word to the Storyteller", max_length=300, required=False)

    def __init__(self, data: Any, character: Character, pending: Proposal | None, pasted: str) -> None:
        campaign = character.campaign
        items = list(surprises.known_items(campaign))
        values = values_of(proposals.blank_sheet(campaign))
        values |= proposals.players_part(values_of(character), character)
        if pending:
            values |= with_gear_ids(proposals.merged(pending).values, items)
        for trait in set(campaign.own_traits).difference(surprises.known_traits(campaign)):
            # One that the player has written on their own sheet is no news to them.
            name = value_name(trait)
            if not (values[name] or name in (data or ()) or label(trait).lower() in pasted.lower()):
                del values[name]
        super().__init__(data, character, items, values | {"message": pending.message if pending else ""})
        self.fields["name"].widget.attrs["autofocus"] = False
        for name in set(COLUMNS) - set(proposals.players_columns(character)):
            del self.fields[name]

    def asked(self) -> Values:
        """The whole sheet as the player wants it, with what already waits for the Storyteller."""
        names = proposals.players_part(self.now, self.character).keys() - {"message", "held"}
        return {name: self.cleaned_data[name] for name in self.now if name in names}


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, required=False)


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def propose_change(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if (seat := seat_of(request, campaign_id)) is None:
        return render(request, "campaign/no_seat.html", status=404)
    character, back = seat.character, reverse("my_character", args=[campaign_id])
    if request.method == "POST":
        [character] = holds.lock([character.pk])
    if "withdraw" in request.POST:
        for proposal in character.proposals.all():
            if request.POST["withdraw"] == str(proposal.pk):
                proposal.delete()
            else:
                messages.warning(
                    request, "Not withdrawn: it was changed on another device. Look at it first."
                )
        return redirect(back)
    form = _form(request, character, character.proposals.first())
    if not form.is_valid():
        return _page(request, form, character, back)
    if proposals.propose(character, form.asked(), form.cleaned_data["message"], new_key()):
        messages.success(request, "Sent. Your sheet changes when the Storyteller accepts it.")
    else:
        messages.info(request, "Nothing differs from your sheet, so nothing was sent.")
    return redirect(back)


@require_http_methods(["GET", "POST"])
@never_cache
def propose_character(request: HttpRequest, key: str) -> HttpResponse:
    if (campaign := Campaign.kept.filter(join_key=key).first()) is None:
        return dead_link(request)
    if seat_of(request, campaign.pk):
        return redirect("seat", campaign_id=campaign.pk)
    character, pending = proposals.blank_sheet(campaign), pending_character(request, campaign)
    form, back = _form(request, character, pending), reverse("join", args=[key])
    if form.is_valid():
        token = request.POST.get("csrfmiddlewaretoken", "")
        seat_key = pending.key if pending else seating.key_for(f"new in {campaign.pk}", token)
        try:
            proposals.propose(character, form.asked(), form.cleaned_data["message"], seat_key)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            response = redirect(back)
            set_lasting_cookie(request, response, seat_cookie(campaign.pk), seat_key)
            set_lasting_cookie(request, response, link_cookie(campaign.pk), key)
            return response
    return _page(request, form, character, back)


@require_POST
def answer_proposal(request: HttpRequest, campaign_id: int, proposal_id: int) -> HttpResponse:
    campaign, form = storytellers_campaign(request, campaign_id), ReasonForm(request.POST)
    try:
        if "yes" in request.POST:
            messages.success(
                request, proposals.accept(campaign, proposal_id, request.POST.getlist("overrule"))
            )
        elif form.is_valid():
            messages.success(request, proposals.decline(campaign, proposal_id, form.cleaned_data["reason"]))
        else:
            messages.error(request, f"Not declined yet. The reason: {form.errors['reason'][0]}")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("campaign", campaign.pk)


def _form(request: HttpRequest, character: Character, pending: Proposal | None) -> ProposalForm:
    sending = request.method == "POST" and "pasted" not in request.POST
    return ProposalForm(request.POST if sending else None, character, pending, request.POST.get("pasted", ""))


def _page(request: HttpRequest, form: ProposalForm, character: Character, back: str) -> HttpResponse:
    """Pasted text only fills the form in, for the player to look over and send."""
    context: dict[str, Any] = {"character": character, "back": back}
    if "pasted" in request.POST:
        text = request.POST.get("pasted", "")
        try:
            if not 0 < len(text.strip()) <= PASTED_LENGTH:
                raise Refused("Paste one character's sheet.")
            values, context["remarks"] = proposals.read_pasted(text, character)
        except Refused as refusal:
            context |= {"unread": str(refusal), "pasted": text.replace("\0", "")}
        else:
            form.initial.update({name: value for name, value in values.items() if name in form.initial})
            context["read"] = True
    return render(request, "campaign/player/propose.html", {**context, **page_context(form)})
