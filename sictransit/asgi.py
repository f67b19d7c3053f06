"""The ASGI entry: static files, then the live stream, then Django."""

import gc
import os
from importlib import import_module
from typing import Any

from django.core.asgi import get_asgi_application

from sictransit import garbage

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sictransit.settings")


def build() -> Any:
    pages = get_asgi_application()

    # These need the app registry, which the line above fills.
    from django.conf import settings

    from combat.live.stream import with_streams
    from sictransit.edge import guarded
    from sictransit.static_files import with_static_files

    # The pages are loaded now, so that the collector's freeze takes them in.
    import_module(settings.ROOT_URLCONF)
    return guarded(with_static_files(with_streams(garbage.collected_when_quiet(pages))))


application = build()
# All that is loaded by now stays, so the collector need not walk it again in the middle of a step.
gc.freeze()
gc.set_threshold(garbage.MOST_UNCOLLECTED)
