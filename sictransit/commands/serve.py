"""`serve`: many tables on DATABASE_URL, with accounts and passwords."""

import argparse
import os

from sictransit.commands.hand_over import tell_of_heirless_campaigns
from sictransit.launcher import network, web
from sictransit.launcher.console import Problem, program, say
from sictransit.launcher.site import disconnect, django_with_database

MOST_WORKERS = 256


def worker_count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 3 and 1 <= int(text) <= MOST_WORKERS):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {MOST_WORKERS}")
    return int(text)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} serve", description="Host many tables on DATABASE_URL.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=network.port_number, default=8000, help="default: 8000")
    parser.add_argument("--workers", type=worker_count, default=1, help="server processes (default: 1)")
    options = parser.parse_args(argv)
    if not os.environ.get("DATABASE_URL"):
        raise Problem(f"`serve` needs DATABASE_URL. For a game on this computer, run `{program()} play`.")
    # The passwordless link belongs to the laptop.
    os.environ.pop("SICTRANSIT_STORYTELLER_KEY", None)

    with network.listen(options.host, options.port) as listener, django_with_database() as database:
        # These need Django set up.
        from combat.by_post import worker
        from sictransit.launcher.auto_backup import keep_backed_up

        open_as_a_host()

        def ready() -> None:
            print(f"Serving: http://{network.in_url(options.host)}:{listener.getsockname()[1]}/", flush=True)
            keep_backed_up(database)
            worker.start()

        if options.workers == 1:
            web.run(listener, ready)
        else:
            disconnect()  # The workers have pools of their own.
            ready()
            web.run_workers(listener, options.workers)
    say("Stopped.")
    web.leave()


def open_as_a_host() -> None:
    from django.db import connection

    from campaign.services import moving

    moving.close_to_the_laptop()
    tell_of_heirless_campaigns()
    connection.close()
