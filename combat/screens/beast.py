"""The checks that the Storyteller is offered. They never hold up play, and never take Enter."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from combat.engine.model import codec
from combat.engine.model.commands import Dismiss
from combat.engine.model.fight import Fight
from combat.screens.fragments import fragment


def offers(fight: Fight) -> Iterator[SafeString]:
    # Y would confirm a fate as well, so it waits until there is none.
    keyed = not any(prompt.kind == "fate" for prompt in fight.prompts)
    for place, offer in enumerate(fight.offers):
        check = fight.catalog.actions.get(offer.check)
        if check is None or (fight.phase == "over" and not offer.owed):
            continue
        yield fragment(
            "cards/offer",
            id="-".join(filter(None, [offer.who, str(fight.catalog.places[offer.check]), offer.target])),
            offer=offer,
            over=fight.phase == "over",
            causes=check.causes,
            # A look for someone unseen would itself tell the table that they are there.
            private=check.targets != "self",
            name=fight.fighters[offer.who].name,
            dismiss=codec.dump(Dismiss(by=offer.who, what=offer.check)),
            keyed=keyed and place == 0,
        )
