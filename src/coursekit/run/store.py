"""Where the results of running things are kept between builds, named by what went into them."""

import json
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from coursekit._scratch import scratch_folder, sweep
from coursekit.digest import digest
from coursekit.lite.cache import _checked_folder, _say_remade, _writing_to_cache, cache_root

_KEPT_SECONDS = 14 * 24 * 3600
_HEAD = '{{"format":2,"sha256":"{}","value":'
_HEAD_LENGTH = len(_HEAD.format(digest("")))


def store() -> Path:
    folder = cache_root() / "runs"
    with _writing_to_cache(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def save(path: Path, text: str) -> None:
    """Whole or not at all, since another build may be reading."""
    with _writing_to_cache(path.parent), scratch_folder(path.parent) as scratch:
        (scratch / path.name).write_text(text, "utf-8")
        if path.is_dir():
            shutil.rmtree(path)
        os.replace(scratch / path.name, path)


def _keep(path: Path, value: object) -> None:
    save(path, _sealed(path, json.dumps(value)))


def _recall(path: Path) -> Any:
    """What `keep` was given, or None if the file is absent or is not as it was written."""
    try:
        text = path.read_bytes().decode(errors="replace")
    except FileNotFoundError:
        return None
    except OSError as error:
        _say_remade(path, f"it cannot be read ({error.strerror})")
        return None
    if text != _sealed(path, value := text[_HEAD_LENGTH:-1]):
        _say_remade(path, "it does not match its checksum")
        return None
    _mark_used(path)
    return json.loads(value)


def _sealed(path: Path, value: str) -> str:
    return _HEAD.format(digest(path.name + value)) + value + "}"


def _kept_folder(key: str, make: Callable[[Path], None]) -> Path:
    """Like a cached folder, but forgotten once it goes unused."""
    folder = _checked_folder(store() / f"folder-{key}", make)
    _mark_used(folder)
    _mark_used(Path(f"{folder}.json"))
    return folder


def _mark_used(path: Path) -> None:
    with suppress(OSError):  # a cache that can only be read is still of use
        os.utime(path)


def forget_unused() -> None:
    """Old results, and whatever a killed build left here or among the temporary files."""
    for parent in (None, cache_root(), store()):
        sweep(parent)
    with _writing_to_cache(store()):
        entries = list(os.scandir(store()))
    for entry in entries:
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(entry) if entry.is_dir() else os.unlink(entry)
