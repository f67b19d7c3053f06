"""A webhook and a mail server on loopback. The webhook answers as Discord's developer pages say it does."""

import asyncio
import email
import email.policy
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from aiosmtpd.controller import Controller

from sictransit.launcher.network import free_port

TOKEN = "s3cret-T0ken_of_the_hook"
HANG = "hang"


class Answer(NamedTuple):
    status: int
    body: object = None
    headers: dict = {}


def throttled(seconds, everywhere=False):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return Answer(429, body, {"Retry-After": str(int(seconds) + 1)})


class Webhook(ThreadingHTTPServer):
    """`answers` are given in turn, and after them it accepts. `taken` are the bodies that it accepted."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/1/{TOKEN}"
        self.answers, self.paths, self.taken = [], [], []
        self.hanging, self.released = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def read(self):
        """The words that have come since the last call."""
        words, self.taken = [body["content"] for body in self.taken], []
        return words


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hook, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        hook.paths.append(self.path)
        answer = hook.answers.pop(0) if hook.answers else Answer(200, {"id": "1"})
        if answer == HANG:
            hook.hanging.set()
            hook.released.wait(60)
            answer = Answer(503)
        if not 0 < len(body["content"]) <= 2000:
            answer = Answer(400, {"code": 50035, "message": "Invalid Form Body"})
        if answer.status == 200:
            hook.taken.append(body)
        text = json.dumps(answer.body).encode()
        with suppress(OSError):
            self.send_response(answer.status)
            for name, value in (answer.headers | {"Content-Length": len(text)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text)

    def log_message(self, *_):
        pass


class MailServer:
    """`answers` are SMTP replies to the next recipients, or HANG."""

    def __init__(self, **options):
        self.answers, self.taken, self.port = [], [], free_port()
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30, **options
        )
        self.controller.start()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if answer := self.answers and self.answers.pop(0):
            if answer == HANG:
                await asyncio.sleep(60)
            return answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.taken.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def stop(self):
        if self.controller.server:
            self.controller.stop()

    def read(self):
        letters, self.taken = self.taken, []
        return letters


def server_settings(hook, smtp):
    """The environment of a real server that sends to these two, with no wait."""
    return {
        "DJANGO_SETTINGS_MODULE": "tests.by_post.settings",
        "SICTRANSIT_WEBHOOK_HOSTS": hook.origin,
        "SICTRANSIT_POST_WAIT_SECONDS": "0",
        "SICTRANSIT_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}",
        "SICTRANSIT_MAIL_FROM": "games@example.org",
    }


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
