"""Tells this release's pages from another's, whose scripts would not understand its frames."""

import hashlib
from functools import cache

from django.conf import settings


@cache
def stamp() -> str:
    """It changes with any template, script or style."""
    digest = hashlib.sha256()
    for folder in ("templates", "static"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*")):
            if path.suffix in (".html", ".js", ".css"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
