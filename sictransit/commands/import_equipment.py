"""Import a table of weapons, armor and shields."""

from typing import Any

from sictransit.commands._importing import parser_for, run


def main(argv: list[str]) -> int:
    options = parser_for("import-equipment", "Import a CSV or XLSX table of equipment.").parse_args(argv)

    def importer(data: bytes, campaign: Any, remarks: list[str]) -> tuple[Any, dict[str, Any]]:
        # Models can be imported only once Django is set up.
        from equipment.importing.items import plan_items, save_items, usable
        from equipment.importing.tables import read_table

        changes = plan_items(read_table(data, remarks), campaign, lock=not options.dry_run)
        items = [change.item.record() for change in usable(changes)]
        if not options.dry_run:
            save_items(changes, campaign, campaign.owner_id)
        return changes, {"items": items}

    return run(options, importer)
