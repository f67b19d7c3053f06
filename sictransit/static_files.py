"""Serving the static files. ServeStatic wants each compressed beside its original, and we have no build."""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from platformdirs import user_cache_path
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


def with_static_files(application: Any) -> Any:
    site = ServeStaticASGI(application, max_age=0, allow_all_origins=False)
    storages = [storage for finder in get_finders() for storage in getattr(finder, "storages", {}).values()]
    for storage in storages:
        folder = Path(storage.location)
        with suppress(OSError):  # A server with nowhere to write sends them as they are.
            folder = compressed_copy(folder, user_cache_path("sictransit", appauthor=False) / "static")
        site.add_files(folder, prefix=settings.STATIC_URL)
    return site


def compressed_copy(folder: Path, cache: Path) -> Path:
    """Named by its contents, so it is made once a release, and never changes under a running server."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    digest = hashlib.sha256()
    for name in names:
        digest.update(name.as_posix().encode() + (folder / name).read_bytes())
    copy = cache / digest.hexdigest()[:16]
    if not copy.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = shutil.copytree(folder, Path(scratch, "static"))
            compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
            for name in names:
                if compressor.should_compress(name.name):
                    compressor.compress(draft / name)
            with suppress(OSError):  # Another worker was first.
                draft.rename(copy)
    # The system may have cleaned a part of its cache.
    return copy if all((copy / name).is_file() for name in names) else folder
