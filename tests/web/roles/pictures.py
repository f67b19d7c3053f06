from campaign import pictures
from combat.services.pictures import set_portrait
from tests.pictures import picture, upload
from tests.web.roles import PLAYERS, STS, WATCHERS, button, form, page


def furnish(world, mark):
    livia = world.seats[0].character
    set_portrait(livia, "", pictures.portrait(picture()))
    set_portrait(world.spare, f"Beggar{mark}", pictures.portrait(picture()))
    world.picture = livia.portraits.get().key


def livias(world):
    return {"picture": world.picture}


def a_file(world):
    return upload()


ROUTES = {
    "campaign_picture": page(STS, arguments=livias),
    "fight_picture": page(STS, arguments=livias),
    "seat_picture": page(PLAYERS, arguments=livias),
    "table_picture": page(WATCHERS, arguments=livias),
    "upload_portrait": form(STS, fields=a_file),
    "upload_new_portrait": button(STS, fields=a_file, writes=False),
    "upload_my_portrait": button(PLAYERS, fields=a_file),
    "upload_ground": form(STS, fields=a_file),
}
