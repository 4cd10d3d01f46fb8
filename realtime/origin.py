"""Lets only the site's own pages open a socket."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_origin(scope: Mapping[str, Any]) -> bool:
    """Compare scheme, host and port. Channels' own validator looks at the host alone."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    scheme = "https" if scope.get("scheme") == "wss" or settings.SESSION_COOKIE_SECURE else "http"
    domain, _ = split_domain_port(host)
    return origin == f"{scheme}://{host}" and validate_host(domain, settings.ALLOWED_HOSTS)
