import re
from collections.abc import Callable, Collection
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from django.utils.text import get_text_list

from campaign.services.access import campaigns_of
from campaign.services.stale import OPENED
from combat.engine.catalog.links import Link
from equipment.admin import transfer
from equipment.admin.forms import ItemForm, LineForm
from equipment.admin.scope import OwnRows, chosen_campaign
from equipment.models import Gear, Item, label
from equipment.services import powers, wording

LINE = re.compile(rf"([0-9]{{1,18}})-{OPENED}")


class CampaignFilter(admin.SimpleListFilter):
    title = "campaign"
    parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(campaign.pk), campaign.name) for campaign in campaigns_of(request)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        return queryset.filter(campaign=chosen_campaign(request)) if self.value() else queryset


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "kind"
    FIELDS = {"weapons": "dice", "armor": "soak", "shields": "dodge_dice"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, kind.title()) for kind in self.FIELDS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        field = self.FIELDS.get(self.value() or "")
        return queryset.exclude(**{field: None}) if field else queryset


def _column(name: str) -> Callable[[Any], str]:
    @admin.display(description=label(name), ordering=name)
    def cell(item: Any) -> str:
        return format_html("{}{}", item.line[name].errors, item.line[name])

    # The cell's class is made from it.
    cell.__name__ = name
    return cell


class ItemAdmin(OwnRows):
    list_display = ("name", *map(_column, LineForm.Meta.fields), "specials")
    list_filter = (CampaignFilter, KindFilter)
    list_select_related = ("campaign",)
    # A page of rows must stay under Django's limit of 1,000 posted fields.
    list_per_page = list_max_show_all = 75
    ordering = ("pk",)
    search_fields = ("name", "notes", "damage_type", "ability")
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    save_as = True
    form = ItemForm
    fieldsets = (
        (None, {"fields": ("campaign", "name", "notes")}),
        (
            "As a weapon",
            {
                "description": "With no damage dice it is not a weapon. 0 is Strength alone.",
                "fields": ("dice", "damage_type", "ability", "innate", "adds_strength", "ranged", "thrown"),
            },
        ),
        (
            "Range, ammunition and accuracy",
            {
                "classes": ("collapse",),
                "fields": (
                    *("range", "rate", "clip", "reload", "automatic", "scope"),
                    *("difficulty", "accuracy"),
                ),
            },
        ),
        (
            "Specials",
            {
                "fields": (
                    *("metal", "stake", "natural", "gun", "fire", "ignites", "entangles", "ruins_shield"),
                    *("initiative_dice", "initiative_dice_after_hit"),
                )
            },
        ),
        (
            "As armor or a shield",
            {
                "description": "Soak makes it armor, and dodge dice make it a shield.",
                "fields": ("soak", "dodge_dice", "combat_dice", "athletics_dice"),
            },
        ),
    )

    @admin.display(description="Specials and notes")
    def specials(self, item: Item) -> str:
        tags = format_html_join(" ", '<span class="tag">{}</span>', ((w,) for w in wording.specials(item)))
        return format_html_join("", "{} <small>{}</small>", [(tags, item.notes)])

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in ("campaign", "kind")

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("import/", guarded(transfer.import_items), name="equipment_item_import"),
            path("export/", guarded(transfer.export_items), name="equipment_item_export"),
            *super().get_urls(),
        ]

    # The list

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(pk.isdecimal() for pk in request.POST.getlist("_selected_action")):
            raise Http404
        context: dict[str, Any] = {"campaign": chosen_campaign(request)}
        # The lines that were typed in. If one cannot be saved, all are shown again as they were sent.
        typed: dict[int, LineForm] = {}
        if "_save" in request.POST:
            with transaction.atomic():
                typed = self._edited_lines(request)
                if all(line.is_valid() for line in typed.values()):
                    self._save_lines(request, typed.values())
                    return redirect(request.get_full_path())
        response: Any = super().changelist_view(request, context | {"typed": typed.values()})
        if listing := getattr(response, "context_data", {}).get("cl"):
            listed = {item.pk: item for item in listing.result_list}
            listing.result_list = list((listed | {pk: line.instance for pk, line in typed.items()}).values())
            for item in listing.result_list:
                item.line = typed.get(item.pk) or LineForm(None, item, str(item.pk))
        return response  # type: ignore[no-any-return]

    def _edited_lines(self, request: HttpRequest) -> dict[int, LineForm]:
        ids = [int(found[1]) for name in request.POST if (found := LINE.fullmatch(name))]
        items = self.get_queryset(request).select_for_update(of=["self"], no_key=True).in_bulk(ids)
        lines = {pk: LineForm(request.POST, items.get(pk, Item()), str(pk)) for pk in ids}
        edited = {pk: line for pk, line in lines.items() if line.edited}
        for pk in edited.keys() - items.keys():
            name = edited.pop(pk).seen["name"] or "An item"
            messages.warning(request, f"{name} has been deleted, so your change to it is left out.")
        return edited

    def _save_lines(self, request: HttpRequest, lines: Collection[LineForm]) -> None:
        for line in lines:
            self.save_model(request, line.instance, line, change=True)
            self.log_change(request, line.instance, self.construct_change_message(request, line, None))
        if names := [line.instance.name for line in lines]:
            messages.success(request, f"Saved {get_text_list([*names], 'and')}.")

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing = super().get_changelist_instance(request)
        listing.title = "Equipment"
        return listing

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if chosen_campaign(request) else (*self.list_display, "campaign")

    # One item

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        item = super().get_object(request, object_id, from_field)
        if request.method == "POST" and transaction.get_connection().in_atomic_block:
            return Item.objects.select_for_update(no_key=True).get(pk=item.pk)
        return item

    def get_form(self, request: HttpRequest, obj: Item | None = None, change: bool = False, **kw: Any) -> Any:
        form = super().get_form(request, obj, change, **kw)
        own = campaigns_of(request)
        # An item never moves: sheets of its campaign carry it.
        form.base_fields["campaign"] = (
            forms.ModelChoiceField(own.filter(pk=obj.campaign_id), widget=forms.HiddenInput)
            if obj
            else forms.ModelChoiceField(own, empty_label=None)
        )
        form.base_fields["innate"].choices = [("", "Nobody"), *Item.Innate.choices]  # type: ignore[attr-defined]
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"campaign": chosen_campaign(request)}

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kw: Any) -> Any:
        item = context["original"]
        context["campaign"] = item.campaign if item else chosen_campaign(request)
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Item, form: Any, change: bool) -> None:
        form.before = Item.objects.get(pk=obj.pk).record() if change else None
        obj.save()
        if form.before and form.before["name"] != obj.name:
            powers.rename_everywhere(obj.campaign_id, Link("item", form.before["name"]), obj.name)

    def construct_change_message(self, request: Any, form: Any, formsets: Any, add: bool = False) -> Any:
        if form.before is None:
            return f"Added: {', '.join(wording.summary(form.instance))}"
        return "; ".join(wording.differences(form.before, form.instance.record())) or "Saved with no change"

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
        return super().render_delete_form(request, context | {"campaign": context["object"].campaign})

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name each item with the sheets and conditions that would lose it."""
        owners: dict[int, dict[str, None]] = {}
        gear = Gear.objects.filter(item__in=objs, character__deleted_at=None)
        for item_id, name in gear.values_list("item", "character__name"):
            owners.setdefault(item_id, {})[name] = None
        return [_loss(item, owners.get(item.pk, ())) for item in objs], {}, set(), []


def _loss(item: Item, owners: Collection[str]) -> str:
    line = f"{item}, which leaves the sheet of {', '.join(owners)}" if owners else f"{item}"
    if rows := powers.definitions_naming(item.campaign_id, Link("item", item.name)):
        line += f". The weapon of {', '.join(rows)} will no longer take its figures from the table"
    return line
