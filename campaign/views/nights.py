"""Next night: a preview for every character, which the Storyteller adjusts, confirms and can take back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaign.models import MOST_BOXES, Campaign, Character
from campaign.nights import MOST_NIGHTS
from campaign.services import nights
from campaign.services.access import storytellers_campaign
from campaign.services.nights import Adjustment, Downtime
from combat.engine.errors import Refused
from combat.engine.words import counted, listed

FIGURES = {
    "feed": ("Blood drunk", 9999),
    "heal": ("Levels healed", MOST_BOXES),
    "aggravated": ("Aggravated healed", MOST_BOXES),
}


class DowntimeForm(forms.Form):
    nights = forms.IntegerField(min_value=1, max_value=MOST_NIGHTS, initial=1)
    feeding = forms.ChoiceField(
        choices=[("hunts", "What they hunted"), ("enough", "Enough to wake"), ("fill", "Their fill")],
        initial="hunts",
        widget=forms.RadioSelect,
    )
    story_ended = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.names = dict(Character.kept.filter(campaign=campaign).values_list("pk", "name"))
        for pk, character in self.names.items():
            self.fields[f"skip.{pk}"] = forms.BooleanField(required=False)
            for figure, (label, most) in FIGURES.items():
                self.fields[f"{figure}.{pk}"] = forms.IntegerField(
                    label=f"{label} by {character}",
                    min_value=0,
                    max_value=most,
                    required=False,
                    widget=forms.NumberInput(
                        {"placeholder": "auto", "aria-label": f"{label} by {character}"}
                    ),
                )

    def downtime(self) -> Downtime:
        """As far as the form can be read."""
        self.full_clean()
        read = self.cleaned_data if self.is_bound else {}
        adjustments = {
            pk: Adjustment(read.get(f"skip.{pk}", False), *(read.get(f"{figure}.{pk}") for figure in FIGURES))
            for pk in self.names
        }
        return Downtime(
            read.get("nights", 1), read.get("feeding", "hunts"), read.get("story_ended", False), adjustments
        )

    def row(self, character: Character) -> dict[str, forms.BoundField]:
        return {name: self[f"{name}.{character.pk}"] for name in ("skip", *FIGURES)}

    def problems(self) -> list[str]:
        return [
            f"{self[name].label}: {problem}" for name, errors in self.errors.items() for problem in errors
        ]


@require_http_methods(["GET", "POST"])
@never_cache
def next_night(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    form = DowntimeForm(campaign, request.POST if request.method == "POST" else None)
    downtime, problems = form.downtime(), form.problems()
    # As the Storyteller types and the players hunt, htmx asks for the outcomes alone.
    typing = bool(request.headers.get("HX-Request"))
    if form.is_valid() and not typing and "preview" not in request.POST:
        try:
            nights.confirm(campaign.pk, downtime, _night(request), request.POST.get("seen", ""))
        except Refused as refusal:
            problems.append(str(refusal))
            campaign.refresh_from_db()
        else:
            messages.success(
                request, f"{counted(downtime.nights, 'night')} passed. Each sheet has it in its log."
            )
            return redirect("campaign", campaign.pk)
    lines = nights.preview(campaign, downtime)
    seen = nights.fingerprint(lines)
    roster = "-".join(f"{each.character.pk}{'f' * bool(each.fight)}" for each in lines)
    if typing and request.POST.get("roster") != roster:
        # The page has no place to show a newcomer, so Confirm must first bring a whole one.
        seen = request.POST.get("seen", "")
    if "watching" in request.POST and typing and seen == request.POST.get("seen"):
        return HttpResponse(status=204)
    context = {
        "campaign": campaign,
        "form": form,
        "downtime": downtime,
        "rows": [(each, form.row(each.character)) for each in lines if each.character.pk in form.names],
        "seen": seen,
        "roster": roster,
        "problems": problems,
    }
    return render(
        request, "campaign/nights/outcomes.html" if typing else "campaign/nights/page.html", context
    )


@require_POST
def take_back_nights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    try:
        count, hunters = nights.take_back(campaign.pk, _night(request))
        hunts = f" So is the hunting done since, by {listed(hunters)}." if hunters else ""
        messages.success(request, f"{counted(count, 'night')} taken back.{hunts}")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("campaign", campaign.pk)


def _night(request: HttpRequest) -> int:
    """How many nights had passed when the page was drawn."""
    typed = request.POST.get("night", "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else -1
