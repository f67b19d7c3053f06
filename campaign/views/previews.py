"""What the two import pages share. A preview carries what it read, so the server keeps nothing between."""

from collections.abc import Sequence
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaign.importing.changes import ASSUMED, Change, fingerprint, tally
from campaign.importing.files import MOST_BYTES, Unreadable
from campaign.services.names import file_name

# Django takes 2.5 MB of fields in one post.
MOST_CARRIED = 2_000_000
MOVED_ON = "The campaign has changed since that preview, so nothing was saved. This is how it stands now."
LOOK_AGAIN = "Nothing is saved yet. Look over what your changes did, then import."


def uploaded(request: HttpRequest) -> bytes | None:
    file = request.FILES.get("file")
    return bytes(file.read(MOST_BYTES + 1)) if file else None


def given(request: HttpRequest, remarks: list[str], what: str) -> bytes:
    """The chosen file, or else the pasted text."""
    data, text = uploaded(request), request.POST.get("text", "")
    if data is None and not text.strip():
        raise Unreadable(f"Choose a file, or paste {what}.")
    if data is not None and text.strip():
        remarks.append("The file was read, and the pasted text was not.")
    return text.encode("utf-8-sig", "replace") if data is None else data


def pack(request: HttpRequest, read: dict[str, Any]) -> str:
    packed = signing.dumps(read, salt=request.path, compress=True)
    if len(packed) > MOST_CARRIED:
        raise Unreadable("That is more text than a preview can hold. Split the file.")
    return packed


def unpack(request: HttpRequest) -> dict[str, Any]:
    try:
        return dict(signing.loads(request.POST["read"], salt=request.path))
    except signing.BadSignature:
        raise Unreadable("That preview is no longer good. Choose the file again.") from None


def objection(request: HttpRequest, shown: Sequence[Change], corrected: Sequence[Change]) -> str | None:
    """Why nothing is saved yet: None if it is to be, and "" if nobody asked for that."""
    if "read" not in request.POST or "again" in request.POST:
        return ""
    if request.POST.get("previewed") != fingerprint(shown):
        return MOVED_ON
    return LOOK_AGAIN if _news(corrected) - _news(shown) else None


def _news(changes: Sequence[Change]) -> set[str]:
    """What must be seen before it is saved: each thing that is written over, and each doubt."""
    remarks = {remark for change in changes for remark in change.remarks if not remark.startswith(ASSUMED)}
    return remarks | {change.name for change in changes if not change.new}


def preview(
    request: HttpRequest, read: dict[str, Any], changes: Sequence[Change], error: str
) -> dict[str, Any]:
    return {
        "writes": any(change.verdict != "unchanged" for change in changes),
        "tally": tally(changes),
        "remarks": read["remarks"],
        "read": pack(request, read),
        "previewed": fingerprint(changes),
        "error": error,
    }


def download(content: bytes, content_type: str, name: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_name(name, 'export')}.{extension}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
