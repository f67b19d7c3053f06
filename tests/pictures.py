"""Pictures for the tests to upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def picture(color="red", size=(60, 40), format="PNG"):
    return saved(Image.new("RGB", size, color), format)


def upload(data=None):
    return {"picture": SimpleUploadedFile("picture.png", picture() if data is None else data)}


def opened(data):
    return Image.open(io.BytesIO(data))
