"""Reads the operator's settings from the environment and the data folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    folder = Path(os.environ.get("ZOLE_DATA_DIR") or shared / "zole").expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"ZOLE_DATA_DIR: cannot use {folder}: {error}") from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, generated on the first start."""
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()
