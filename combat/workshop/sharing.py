"""The rules file: its download, and its import with a preview. New rules are offered in the same way."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign.importing import files
from campaign.models import Campaign
from campaign.services.access import storytellers_campaign
from campaign.views import previews
from combat.fightfile.errors import Unreadable
from combat.rulebook import file as rules_file
from combat.services import house_rules, shared_rules
from combat.workshop.editor import made_by

RUNNING_FIGHTS = "A running fight is offered the changes, and keeps its rules till then."


@require_safe
def export_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    content = rules_file.dumps(shared_rules.export(campaign)).encode()
    return previews.download(content, "application/json", f"{campaign.name} rules", "json")


@require_http_methods(["GET", "HEAD", "POST"])
def import_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    context: dict[str, Any] = {"campaign": campaign}
    if request.method == "POST":
        try:
            preview = _preview_or_take(request, campaign)
        except (Unreadable, files.Unreadable) as refusal:
            context["error"] = f"{refusal} Nothing was imported."
        else:
            if preview is None:
                messages.success(request, f"Imported. {RUNNING_FIGHTS}")
                return redirect("rule_editor", campaign.pk)
            context |= preview
    return render(request, "workshop/import_rules.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def new_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = house_rules.locked(storytellers_campaign(request, campaign_id))
    plan = shared_rules.plan(campaign, shared_rules.new_rules(campaign))
    context: dict[str, Any] = {"campaign": campaign, "plan": plan}
    if request.method == "POST":
        parts = request.POST.getlist("part") if "accept" in request.POST else []
        if not parts or not plan.parts or request.POST.get("previewed") == plan.fingerprint:
            shared_rules.take(plan, parts, request.user.pk or 0, made_by(request))
            shared_rules.offer_new_rules(campaign, False)
            messages.success(request, f"Accepted. {RUNNING_FIGHTS}" if parts else "Nothing was changed.")
            return redirect("campaign", campaign.pk)
        context["error"] = previews.MOVED_ON
    return render(request, "workshop/new_rules.html", context)


@transaction.atomic
def _preview_or_take(request: HttpRequest, campaign: Campaign) -> dict[str, Any] | None:
    """None once the file is taken in. That happens only if it still does what its preview said."""
    confirming = "read" in request.POST
    kept = previews.unpack(request) if confirming else {}
    data = kept["file"].encode() if confirming else previews.uploaded(request)
    if data is None:
        raise Unreadable("", "Choose a file.")
    file = rules_file.read(data)
    lacks_new_rules = kept.get("lacks_new_rules", file.lacks_new_rules)
    plan = shared_rules.plan(house_rules.locked(campaign), file)
    parts, error = request.POST.getlist("part"), ""
    if confirming and request.POST.get("previewed") != plan.fingerprint:
        error = previews.MOVED_ON
    elif confirming and not (parts or plan.new_traits):
        error = "Tick at least one part to import."
    elif confirming:
        shared_rules.take(plan, parts, request.user.pk or 0, made_by(request))
        if lacks_new_rules and "rules" in parts:
            shared_rules.offer_new_rules(campaign, True)
        return None
    read = previews.pack(request, {"file": rules_file.dumps(file), "lacks_new_rules": lacks_new_rules})
    return {"plan": plan, "title": file.title, "read": read, "error": error}
