from tests.web.roles import (
    SIGNED_IN,
    STS,
    form,
    page,
)

GUN = {"reload": 1, "accuracy": 0}

ROUTES = {
    "admin:index": form(SIGNED_IN, writes=False),
    "admin:login": form(SIGNED_IN, writes=False),
    "admin:app_list": form(SIGNED_IN, writes=False),
    "admin:jsi18n": page(SIGNED_IN),
    "admin:equipment_item_changelist": form(STS, writes=False),
    "admin:equipment_item_import": form(STS, writes=False),
    "admin:equipment_item_export": form(STS, writes=False),
    "admin:equipment_item_add": form(STS, fields=lambda world: GUN),
    "admin:equipment_item_change": form(STS, fields=lambda world: GUN),
    "admin:equipment_item_history": form(STS, writes=False),
    "admin:equipment_item_delete": form(STS),
}
for kind in ("action", "condition"):
    one = {"arguments": lambda world, kind=kind: {"object_id": getattr(world, kind).pk}}
    typed = {
        "fields": lambda world: {"_save": "1", "roll": "", "roll.traits": "wits", "roll.difficulty.base": "6"}
    }
    ROUTES |= {
        f"admin:equipment_{kind}_changelist": form(STS, writes=False),
        f"admin:equipment_{kind}_add": form(STS, **typed),
        f"admin:equipment_{kind}_change": form(STS, writes=False, **one),
        f"admin:equipment_{kind}_history": form(STS, writes=False, **one),
        f"admin:equipment_{kind}_delete": form(STS, **one),
    }


def furnish(world, mark):
    world.action = world.campaign.actions.create(
        name=f"Hex{mark}", definition={"about": f"Hexes{mark}", "roll": {"traits": ["wits"]}}
    )
    world.condition = world.campaign.conditions.create(
        name=f"Hexed{mark}", definition={"about": f"Hexed{mark}"}
    )
