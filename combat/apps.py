from importlib import import_module

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def import_models(self) -> None:
        super().import_models()
        import_module("combat.by_post.models")
