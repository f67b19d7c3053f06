"""From an uploaded picture to the form in which it is stored: a small, upright WebP with no metadata."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

MOST_MEGABYTES = 16
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 25
# A JPEG is unpacked at a fraction of its size, so a phone's largest photos cost little.
MOST_JPEG_MEGAPIXELS = 65
PORTRAIT = (384, 384)
GROUND = (1600, 1200)
# What is kept of a tall portrait: a face is usually near the top.
CENTER = (0.5, 0.2)

TOO_MANY_BYTES = f"That file is too large. A picture can be at most {MOST_MEGABYTES} MB."
TOO_MANY_PIXELS = (
    f"That picture is too large. A JPEG can have {MOST_JPEG_MEGAPIXELS} megapixels, "
    f"and a PNG or WebP {MOST_MEGAPIXELS}."
)

# An unpacked picture can take hundreds of megabytes.
_one_at_a_time = threading.Lock()
# Our own limits are lower than the one that Pillow warns of.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


class BadPicture(Exception):
    """A picture that is not taken. The message says why."""


def portrait(upload: bytes) -> bytes:
    with _opened(upload) as image, _one_at_a_time:
        upright = _upright(image, max(PORTRAIT))
        side = min(*upright.size, *PORTRAIT)
        return _webp(ImageOps.fit(upright, (side, side), centering=CENTER), quality=80)


def ground(upload: bytes) -> bytes:
    with _opened(upload) as image, _one_at_a_time:
        upright = _upright(image, min(GROUND))
        upright.thumbnail(GROUND)
        return _webp(upright, quality=70)


def check(stored: bytes, size: tuple[int, int]) -> None:
    """For a picture that comes back from outside, as in a campaign file. It must be as we would store it."""
    with _opened(stored) as image:
        too_large = image.width > size[0] or image.height > size[1]
        if image.format != "WEBP" or too_large or {"exif", "xmp", "icc_profile"} & image.info.keys():
            raise BadPicture(f"A stored picture is a WebP of up to {size[0]} × {size[1]}, with no metadata.")
        image.load()


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """Judges a picture by its header, before any of it is unpacked."""
    if len(data) > MOST_BYTES:
        raise BadPicture(TOO_MANY_BYTES)
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"]) as image:
            most = MOST_MEGAPIXELS if image.format in ("PNG", "WEBP") else MOST_JPEG_MEGAPIXELS
            if image.width * image.height > most * 1_000_000:
                raise BadPicture(TOO_MANY_PIXELS)
            yield image
    except UnidentifiedImageError:
        raise BadPicture("That is not a JPEG, PNG or WebP picture.") from None
    except Image.DecompressionBombError:
        raise BadPicture(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise BadPicture("That picture is damaged or cut short.") from None


def _upright(image: Image.Image, shorter_side: int) -> Image.Image:
    image.draft(None, (shorter_side, shorter_side))
    # Turning writes the other tags again, and fails on a camera's odd ones.
    exif = image.getexif()
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":
        # Converting would cut these grays off at white.
        image = image.point(lambda gray: gray / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _webp(image: Image.Image, quality: int) -> bytes:
    image.info.clear()
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality)
    return file.getvalue()
