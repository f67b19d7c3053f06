from django.contrib import admin

from equipment.admin.items import ItemAdmin
from equipment.admin.site import StorytellerSite
from equipment.models import Item

site = StorytellerSite()
site.register(Item, ItemAdmin)
# The stock site, with its users and groups, must never be the one that is served.
admin.site = site
