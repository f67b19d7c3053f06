"""Refusals and faults in plain words. None of them touches the database, which may be the fault."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaign.services import database_health


def refusal(request: HttpRequest, status: int, title: str, message: str, **more: object) -> HttpResponse:
    """A page, or for htmx the bare sentence, which a screen can show where it stands."""
    if request.headers.get("HX-Request"):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"status": status, "title": title, "message": message} | more
    return HttpResponse(render_to_string("error.html", context), status=status)


def too_large(request: HttpRequest, most: int) -> HttpResponse:
    message = f"Nothing was saved: the limit here is {most // settings.MEGABYTE} MB."
    return refusal(request, 413, "That is too large", message)


def too_fast(request: HttpRequest) -> HttpResponse:
    message = "Too many requests came at once, so this one was not taken. Wait a moment and send it again."
    response = refusal(request, 429, "Too fast, even for Celerity", message)
    response["Retry-After"] = str(settings.VIEWER_RATE[1])
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request, settings.UPLOAD_BYTES)
    if isinstance(exception, DisallowedHost):
        message = (
            "This server does not answer to that name. Use the address that it printed when it started, "
            "or add the name to SICTRANSIT_HOSTS."
        )
    elif isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        message = "The form had more fields or files than any page here sends. Nothing was saved."
    else:
        message = "The request arrived damaged, and nothing was saved. Go back and try again."
    return refusal(request, 400, "That could not be read", message)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return refusal(request, 403, "You were not invited in", "That is not yours to see or to change.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was saved, because the form was stale or came from another site. "
        "Go back, reload the page and try again. Cookies must be allowed."
    )
    return refusal(request, 403, "That form has expired", message)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = "The link may be mistyped or revoked, the page may be in the trash, or you may be signed out."
    return refusal(request, 404, "Nothing here but dust", message)


def server_error(request: HttpRequest) -> HttpResponse:
    cause = database_health.known_cause(sys.exception())
    if cause == database_health.DISK_FULL:
        return refusal(request, 500, "The disk is full", cause)
    message = cause or "The server could not finish that. Try again. Its terminal or log has the cause."
    return refusal(request, 500, "Something broke", message, may_be_damage=True)
