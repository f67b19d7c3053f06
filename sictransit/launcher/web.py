"""Running uvicorn, and stopping it promptly with streams open."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

import uvicorn
from django.db import connection
from uvicorn.supervisors import Multiprocess

from sictransit.launcher import network, windows
from sictransit.launcher.console import Problem, stop_signals

# How long requests in flight get to finish.
GRACE_SECONDS = 0.5
TEND_SECONDS = 0.25
# A worker that is silent for this long is replaced. One that is starting on a busy machine needs a while.
HUNG_SECONDS = 30


def configure(application: Any, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        # Windows' usual loop closes the listening socket when one phone drops off as it connects.
        loop="asyncio:SelectorEventLoop" if windows.HERE else "auto",
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,  # Links carry keys.
        server_header=False,
        proxy_headers=False,  # The settings say which proxies to believe.
        timeout_keep_alive=75,  # Longer than a proxy's, and a phone taps again without a new handshake.
        **options,
    )


def tend_pool() -> None:
    """After PostgreSQL restarts, drop every dead connection as soon as a request meets one, and reconnect.

    Left alone, the pool does both with a doubling pause: a minute's outage would last up to two.
    """
    pool = connection.pool  # type: ignore[attr-defined]
    if pool is None:
        return
    pool.reconnect_timeout = TEND_SECONDS  # It gives up at once, and `check` makes it try afresh.
    seen = 0
    while True:
        time.sleep(TEND_SECONDS)
        stats = pool.get_stats()
        dead, starved = stats.get("connections_lost", 0), stats["pool_size"] < pool.min_size
        if not pool.closed and (dead != seen or starved):
            seen = dead
            pool.check()


def run(listener: socket.socket, ready: Callable[[], None], watch: Callable[[], None] = lambda: None) -> None:
    """Serve in this process until told to stop, calling `watch` a few times a second.

    The server has a thread of its own, so that no stuck request can hold up the exit.
    """
    from combat.live.stream import end_streams
    from sictransit.asgi import application

    server = uvicorn.Server(configure(application, workers=1))
    for number in stop_signals():
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    threading.Thread(target=tend_pool, daemon=True).start()
    while thread.is_alive() and not server.started:
        time.sleep(0.005)
    if server.started:
        ready()
    try:
        while not server.should_exit:
            if not (thread.is_alive() and network.is_listening(listener)) and not server.should_exit:
                raise Problem("The web server stopped taking connections. Nothing is lost: start it again.")
            watch()
            for _ in range(5):
                if not server.should_exit:
                    time.sleep(0.05)
    finally:
        server.should_exit = True
        deadline = time.monotonic() + GRACE_SECONDS
        while thread.is_alive() and time.monotonic() < deadline:
            end_streams()  # Again and again, for any that was just opening.
            thread.join(0.1)


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # uvicorn pings each worker through a pipe, and keeps both ends open. Unless the worker's end is
        # closed here, one that dies before it answers is waited for as if it had only hung.
        for process in self.processes:
            process.child_conn.close()
        super().keep_subprocess_alive()


def run_workers(listener: socket.socket, workers: int) -> None:
    """Serve in several processes, replacing any that dies."""
    config = configure(
        f"{__name__}:worker", factory=True, workers=workers, timeout_worker_healthcheck=HUNG_SECONDS
    )
    supervisor = Supervisor(config, sockets=[listener])
    told_to_stop = []

    def stop(number: int, frame: FrameType | None) -> None:
        # The supervisor would notice only at its next round, half a second away.
        told_to_stop.append(number)
        threading.Thread(target=supervisor.should_exit.set).start()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    supervisor.run()
    if not told_to_stop:
        raise Problem("The workers could not start. The lines above say why.")


def worker() -> Any:
    """The application of one worker. uvicorn calls this once its own signal handlers are in place."""
    from sictransit.asgi import application

    # Needs the app registry, which the line above fills.
    from combat.live.stream import end_streams  # isort: skip

    def before(handler: Any) -> Callable[[int, FrameType | None], None]:
        def stop(number: int, frame: FrameType | None) -> None:
            handler(number, frame)
            end_streams()
            backstop = threading.Timer(GRACE_SECONDS, os._exit, [0])
            backstop.daemon = True
            backstop.start()

        return stop

    def follow_parent() -> None:
        # An orphan would hold the port against the next start.
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    for number in stop_signals():
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, before(handler))
    for chore in (follow_parent, tend_pool):
        threading.Thread(target=chore, daemon=True).start()
    return application


def leave() -> NoReturn:
    """Exit now. Python would wait for the thread of any request that is still stuck."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(0)
