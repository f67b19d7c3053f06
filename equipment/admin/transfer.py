"""The admin's import and export pages."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.importing.changes import tally
from campaign.importing.files import Unreadable
from campaign.importing.rows import Row
from campaign.models import Campaign
from campaign.services.access import campaigns_of
from campaign.views import previews
from equipment.admin.scope import chosen_campaign
from equipment.importing import exports
from equipment.importing.corrections import cards_of, corrected
from equipment.importing.items import ItemChange, plan_items, save_items
from equipment.importing.tables import entries_of, read_item_rows

FORMATS = {
    "csv": (exports.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (exports.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def import_items(request: HttpRequest) -> HttpResponse:
    campaign = chosen_campaign(request)
    if not campaign:
        return _which_campaign(request, "Import equipment")
    text = request.POST.get("text", "").replace("\0", "")
    context: dict[str, Any] = {"campaign": campaign, "title": "Import equipment", "text": text}
    if request.method == "POST":
        try:
            read = previews.unpack(request) if "read" in request.POST else _read(request)
            with transaction.atomic():
                rows, changes, objection = _plan(request, campaign, [Row(**row) for row in read["rows"]])
                if objection is None:
                    save_items(changes, campaign, request.user.pk or campaign.owner_id)
                    messages.success(request, f"Imported: {tally(changes)}.")
                    return redirect(_list_of(campaign))
            read["rows"] = [asdict(row) for row in rows]
            context |= previews.preview(request, read, changes, objection) | {"cards": cards_of(changes)}
        except Unreadable as refusal:
            context["error"] = f"{refusal} Nothing was imported."
    return render(request, "equipment/import_items.html", context)


def _plan(
    request: HttpRequest, campaign: Campaign, rows: list[Row]
) -> tuple[list[Row], list[ItemChange], str | None]:
    """The rows and changes as corrected, and why they are not saved yet: see `previews.objection`."""
    shown = plan_items(entries_of(rows), campaign, lock="read" in request.POST)
    fixed = corrected(rows, request.POST.dict()) if "read" in request.POST else rows
    if not fixed:
        raise Unreadable("Every row was left out.")
    changes = shown if fixed == rows else plan_items(entries_of(fixed), campaign)
    objection = previews.objection(request, shown, changes)
    if objection is None and all(change.fault for change in changes):
        objection = "No row can be saved as it stands. Fix them below."
    return fixed, changes, objection


def _read(request: HttpRequest) -> dict[str, Any]:
    remarks: list[str] = []
    data = previews.given(request, remarks, "a chart")
    return {"rows": [asdict(row) for row in read_item_rows(data, remarks)], "remarks": remarks}


def export_items(request: HttpRequest) -> HttpResponse:
    campaign = chosen_campaign(request)
    if not campaign:
        return _which_campaign(request, "Export equipment")
    extension = request.GET.get("format", "")
    if extension not in FORMATS:
        return render(
            request, "equipment/export_items.html", {"campaign": campaign, "title": "Export equipment"}
        )
    write, content_type = FORMATS[extension]
    return previews.download(
        write(campaign.items.all()), content_type, f"{campaign.name} equipment", extension
    )


def _list_of(campaign: Campaign) -> str:
    return f"{reverse('admin:equipment_item_changelist')}?campaign={campaign.pk}"


def _which_campaign(request: HttpRequest, title: str) -> HttpResponse:
    return render(
        request, "equipment/which_campaign.html", {"title": title, "choices": campaigns_of(request)}
    )
