from django.contrib import admin

from equipment.admin.definitions.pages import ActionAdmin, ConditionAdmin
from equipment.admin.items import ItemAdmin
from equipment.admin.site import StorytellerSite
from equipment.models import Action, Condition, Item

site = StorytellerSite()
site.register(Item, ItemAdmin)
site.register(Action, ActionAdmin)
site.register(Condition, ConditionAdmin)
# The stock site, with its users and groups, must never be the one that is served.
admin.site = site
