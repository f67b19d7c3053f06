"""What Pillow makes of an upload, and what it is not given."""

import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from campaign import pictures
from campaign.pictures import BadPicture
from tests.pictures import opened, picture, saved

FORMATS = ["JPEG", "PNG", "WEBP"]


def strongest(image, at):
    pixel = image.convert("RGB").getpixel(at)
    return "RGB"[pixel.index(max(pixel))]


@pytest.mark.parametrize("format", FORMATS)
def test_a_photo_taken_sideways_is_turned_upright_and_loses_its_metadata(format):
    photo = Image.new("RGB", (80, 40), "blue")
    photo.paste("red", (0, 0, 40, 40))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret"
    text.add_text("Title", "Secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = saved(
        photo, format, exif=exif, xmp=b"Secret", comment="Secret", pnginfo=text, icc_profile=profile
    )
    stored = pictures.ground(upload)
    image = opened(stored)
    assert (image.format, image.size) == ("WEBP", (40, 80))
    assert strongest(image, (20, 10)) + strongest(image, (20, 70)) == "RB"
    assert b"Secret" in upload and b"Secret" not in stored
    assert not {"exif", "xmp", "icc_profile"} & image.info.keys()


@pytest.mark.parametrize(
    ("size", "portrait", "ground"),
    [
        ((4000, 3000), (384, 384), (1600, 1200)),
        ((1500, 3000), (384, 384), (600, 1200)),
        ((50, 90), (50, 50), (50, 90)),
        ((6000, 1), (1, 1), (1600, 1)),
    ],
)
def test_a_portrait_is_cut_square_and_a_ground_kept_whole_and_neither_is_enlarged(size, portrait, ground):
    photo = picture(size=size, format="JPEG")
    assert (opened(pictures.portrait(photo)).size, opened(pictures.ground(photo)).size) == (portrait, ground)


@pytest.mark.parametrize(
    ("mode", "color", "format", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("1", 1, "PNG", (255, 255, 255, 255)),
        ("P", (200, 0, 0), "PNG", (200, 0, 0, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
    ],
)
def test_each_kind_of_color_comes_through(mode, color, format, expected):
    stored = pictures.portrait(saved(Image.new(mode, (20, 20), color), format))
    assert opened(stored).convert("RGBA").getpixel((9, 9)) == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        *(picture(format=each) for each in ("GIF", "BMP", "TIFF")),
    ],
    ids=["empty", "SVG", "GIF", "BMP", "TIFF"],
)
def test_anything_else_is_refused(data):
    with pytest.raises(BadPicture, match="not a JPEG, PNG or WebP"):
        pictures.portrait(data)


def claiming(format, width, height):
    """A small file whose header gives this size."""
    data = picture(format=format)
    if format == "JPEG":
        return data.replace(struct.pack(">HH", 40, 60), struct.pack(">HH", height, width), 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("format", "width", "height"),
    [("PNG", 5001, 5000), ("PNG", 10_000, 10_000), ("PNG", 60_000, 60_000), ("JPEG", 10_000, 6501)],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_before_any_is_unpacked(format, width, height, monkeypatch):
    data = claiming(format, width, height)
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    with pytest.raises(BadPicture, match="65 megapixels, and a PNG or WebP 25"):
        pictures.portrait(data)


def test_too_many_bytes_are_refused():
    full = picture().ljust(pictures.MOST_BYTES, b"\0")
    assert opened(pictures.portrait(full)).size == (40, 40)
    with pytest.raises(BadPicture, match="at most 16 MB"):
        pictures.portrait(full + b"\0")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make], exif[ExifTags.Base.XResolution] = (
        6,
        "Maker",
        72,
    )
    whole, rng = saved(Image.linear_gradient("L").resize((24, 24)), format, exif=exif), random.Random(1)
    with pytest.raises(BadPicture, match="damaged or cut short"):
        pictures.portrait(whole[:-30])
    for _ in range(150):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            pictures.check(pictures.portrait(bytes(data)), pictures.PORTRAIT)
        except BadPicture as refusal:
            assert "picture" in str(refusal)
