from campaign.models import Character
from tests.web.roles import STS, button

ROUTES = {
    "pick_fighter": button(STS, fields=lambda world: {"stock": "Bear"}),
    "fight_keep": button(STS, fields=lambda world: {"sheet": world.quick.pk}),
}


def furnish(world, mark):
    world.quick = Character.objects.get(campaign=world.campaign, name=f"Guard{mark}")
    Character.objects.filter(pk=world.quick.pk).update(one_off=True)
