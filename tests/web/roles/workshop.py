from campaign.models import Campaign
from tests.web.roles import PLAYERS, STS, button, form, page


def furnish(world, mark):
    Campaign.objects.filter(pk=world.campaign.pk).update(new_rules_offered=True)


ROUTES = {
    "balance": page(STS),
    "weapon_preview": page(STS),
    "table_rules": page(STS | PLAYERS),
    "show_rules": button(STS, fields=lambda world: {"show": "item:Tusks"}),
    "rule_editor": form(STS, fields=lambda world: {"creative_successes": 4}),
    "try_rules": button(STS, writes=False, fields=lambda world: {"creative_successes": 4}),
    "rule_history": page(STS),
    "export_rules": page(STS),
    "import_rules": form(STS, writes=False),
    "new_rules": form(STS),
    "forecast": page(STS),
    "more_runs": button(STS, writes=False),
}
