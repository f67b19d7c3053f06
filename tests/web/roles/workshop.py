from tests.web.roles import PLAYERS, STS, button, form, page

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
