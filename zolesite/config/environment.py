"""Reads the operator's settings from the environment and the data folder.

No message here repeats a URL, since it may hold a password.
"""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret_key"
SHORTEST_KEY = 50
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


def data_dir() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    folder = Path(os.environ.get("ZOLE_DATA_DIR") or shared / "zole").expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"ZOLE_DATA_DIR: cannot use {folder}: {error}") from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, generated on the first start unless the operator gives one."""
    path = folder / KEY_FILE
    try:
        key = os.environ.get("ZOLE_SECRET_KEY") or _stored_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"ZOLE_DATA_DIR: cannot use {folder}: {error}") from None
    if len(key) < SHORTEST_KEY:
        source = "ZOLE_SECRET_KEY" if os.environ.get("ZOLE_SECRET_KEY") else path
        raise ImproperlyConfigured(f"{source} must hold at least {SHORTEST_KEY} characters")
    return key


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(folder / KEY_FILE)


def _stored_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(SHORTEST_KEY))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def number(name: str, default: int, least: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more, not {text!r}")
    return int(text)


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (text := os.environ.get(name, "").strip()):
        return None
    with suppress(ValueError):
        parts = urlsplit(text)
        # Reading the port is what checks it.
        if parts.scheme in schemes and "://" in text and parts.port != 0 and not parts.fragment:
            return parts
    raise ImproperlyConfigured(f"{name} must look like {example}")


def log_level() -> str:
    level = (os.environ.get("ZOLE_LOG_LEVEL") or "INFO").upper()
    if level not in LOG_LEVELS:
        raise ImproperlyConfigured(f"ZOLE_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
    return level


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()
