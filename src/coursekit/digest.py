"""Content hashes, which decide what has to be done again."""

import hashlib
from functools import lru_cache
from pathlib import Path


def digest(content: bytes | str | Path) -> str:
    if isinstance(content, Path):
        facts = content.stat()
        return _file_digest(content, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


@lru_cache(maxsize=20_000)
def _file_digest(path: Path, *_stamp: int) -> str:
    return digest(path.read_bytes())


def files_under(folder: Path | None) -> dict[str, Path]:
    """A folder's files by relative name, without hidden files and Python's caches."""
    if folder is None:
        return {}
    named = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        name.as_posix(): named[name]
        for name in sorted(named)
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def is_private(name: str) -> bool:
    """Whether a course keeps this relative path to itself. Office names its lock files «~$…»."""
    parts = name.removesuffix("/__init__.py").removesuffix("/__main__.py").split("/")
    is_pythons = name in ("__init__.py", "__main__.py")
    return not is_pythons and any(part.startswith(("_", "~$")) for part in parts)


def folder_digest(folder: Path | None) -> str:
    return digest(repr([(name, digest(path)) for name, path in files_under(folder).items()]))
