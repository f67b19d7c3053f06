"""The list, the form and the delete page, for actions and for conditions alike."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from msgspec import inspect as types

from campaign.models import Campaign
from campaign.services import stale
from campaign.services.access import campaigns_of
from combat.engine.catalog import descriptions, links
from combat.engine.catalog import schema as p
from combat.engine.errors import Refused
from equipment.admin.definitions import drafts
from equipment.admin.definitions.drafts import BadField, Draft
from equipment.admin.definitions.layout import Layout
from equipment.admin.scope import OwnRows, chosen_campaign
from equipment.services import powers

SORTS = {"power": "Powers", "maneuver": "Maneuvers", "check": "Checks"}


class DefinitionAdmin(OwnRows):
    kind: Any
    title: str
    object_history_template = "admin/equipment/item/object_history.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        campaign = chosen_campaign(request)
        if campaign is None:
            return render(
                request,
                "equipment/which_campaign.html",
                {"choices": campaigns_of(request), "title": self.title},
            )
        groups: dict[str, list[tuple[Any, str]]] = {}
        stored: QuerySet[Any] = self.get_queryset(request).filter(campaign=campaign)
        for each in sorted(stored, key=lambda each: _place(each.parsed)):
            heading = SORTS.get(getattr(each.parsed, "sort", ""), "")
            groups.setdefault(heading, []).append((each, descriptions.sentence(each.parsed)))
        return render(
            request,
            "admin/equipment/definitions/catalog.html",
            self._page(campaign) | {"groups": groups.items()},
        )

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *_: Any, **__: Any
    ) -> HttpResponse:
        stored = self.get_object(request, object_id) if object_id else None
        campaign = stored.campaign if stored else chosen_campaign(request)
        if campaign is None:
            return self.changelist_view(request)
        part = types.type_info(self.kind)
        assert isinstance(part, types.StructType)
        context = self._page(campaign) | {"original": stored, "opened": request.POST.get(stale.OPENED, "")}
        if request.method != "POST":
            draft = drafts.draft_of(stored.parsed if stored else self.new(request))
            return self._form(request, part, draft, context | {"opened": stale.remember(draft)})
        draft = drafts.posted_draft(request.POST, part)
        if not any(button in request.POST for button in ("_save", "_continue", "_saveasnew")):
            drafts.edited(draft, part, request.POST.get("edit", ""))
            return self._form(request, part, draft, context)
        if "_saveasnew" in request.POST:
            # From here on the form is a new definition's, so that a second try cannot overwrite the original.
            stored = context["original"] = None
        try:
            definition = drafts.definition_from(draft, self.kind)
            with transaction.atomic():
                Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
                if stored:
                    stored = self.get_object(request, str(stored.pk))
                    merged = stale.merge(
                        context["opened"], drafts.draft_of(definition), drafts.draft_of(stored.parsed)
                    )
                    context["opened"] = stale.remember(merged.seen)
                    if merged.clashes:
                        context["clash"] = stale.warning(
                            [(stored.name, descriptions.sentence(stored.parsed))]
                        )
                        return self._form(request, part, draft, context)
                    definition = drafts.definition_from(merged.values, self.kind)
                return self._save(request, campaign, stored, definition)
        except Refused as refusal:
            return self._form(request, part, draft, context, refusal)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        stored = self.get_object(request, object_id)
        with transaction.atomic():
            Campaign.objects.select_for_update(no_key=True).get(pk=stored.campaign_id)
            named_by = powers.definitions_naming(stored.campaign_id, links.link_to(stored.parsed))
            if request.method == "POST" and not named_by:
                stored.delete()
                messages.success(request, f"{stored} is deleted.")
                return redirect(self._page(stored.campaign)["list_url"])
        context = self._page(stored.campaign) | {"object": stored, "named_by": named_by}
        return render(request, "admin/equipment/definitions/delete.html", context)

    def new(self, request: HttpRequest) -> p.ActionDefinition | p.ConditionDefinition:
        raise NotImplementedError

    def _page(self, campaign: Campaign) -> dict[str, Any]:
        def address(page: str) -> str:
            return f"{reverse(f'admin:equipment_{self.opts.model_name}_{page}')}?campaign={campaign.pk}"

        return {
            "campaign": campaign,
            "opts": self.opts,
            "title": self.title,
            "list_url": address("changelist"),
            "add_url": address("add"),
        }

    def _save(self, request: HttpRequest, campaign: Campaign, stored: Any, definition: Any) -> HttpResponse:
        saved, made = powers.save_edit(campaign, stored, definition)
        (self.log_change if stored else self.log_addition)(
            request, saved, descriptions.sentence(saved.parsed)
        )
        also = f" So is the new condition {', '.join(made)}." if made else ""
        messages.success(request, f"{saved} is saved.{also}")
        if "_save" in request.POST and getattr(saved.parsed, "always", None):
            return redirect(reverse("rule_editor", args=[campaign.pk], fragment="always"))
        if "_save" in request.POST:
            return redirect(self._page(campaign)["list_url"])
        return redirect(f"admin:equipment_{self.opts.model_name}_change", saved.pk)

    def _form(
        self,
        request: HttpRequest,
        part: types.StructType,
        draft: Draft,
        context: dict[str, Any],
        refusal: Refused | None = None,
    ) -> HttpResponse:
        campaign = context["campaign"]
        catalog = powers.catalog_of(campaign.pk)
        form = Layout(catalog, campaign.own_traits).group(part, draft)

        def said(fault: Refused) -> str:
            label = form.label_by_path.get(fault.path, "") if isinstance(fault, BadField) else ""
            return f"{label}: {fault}" if label else str(fault)

        try:
            definition, made = powers.with_new_conditions(drafts.definition_from(draft, self.kind), catalog)
            context |= {
                "sentence": descriptions.sentence(definition),
                "made": made,
                "faults": powers.faults_of(campaign, catalog, definition, made),
            }
        except Refused as fault:
            context["faults"] = [said(fault)]
        context |= {
            "form": form,
            "refusal": refusal and said(refusal),
            "refused_at": getattr(refusal, "path", ""),
        }
        reading_only = request.headers.get("HX-Target") == "reading"
        return render(
            request, f"admin/equipment/definitions/{'reading' if reading_only else 'form'}.html", context
        )


class ActionAdmin(DefinitionAdmin):
    kind = p.ActionDefinition
    title = "Powers and maneuvers"

    def new(self, request: HttpRequest) -> p.ActionDefinition:
        return p.ActionDefinition("", roll=p.RollSpec(), success=(p.Tier(),))


class ConditionAdmin(DefinitionAdmin):
    kind = p.ConditionDefinition
    title = "Conditions"

    def new(self, request: HttpRequest) -> p.ConditionDefinition:
        return p.ConditionDefinition("", always=p.Always() if "always" in request.GET else None)


def _place(definition: p.ActionDefinition | p.ConditionDefinition) -> tuple[int, str, int, str]:
    if isinstance(definition, p.ConditionDefinition):
        return 0, "", 0, definition.name.lower()
    return (
        list(SORTS).index(definition.sort),
        definition.needs.trait,
        definition.needs.level,
        definition.name.lower(),
    )
