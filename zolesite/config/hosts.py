"""The names by which the site may be reached. Plain HTTP is for a home network only."""

import ipaddress
import socket

import psutil
from django.core.exceptions import ImproperlyConfigured

from zolesite.config import environment

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# No public name can end in one of these.
PRIVATE_SUFFIXES = (".home", ".home.arpa", ".internal", ".lan", ".local", ".localhost", ".test")
NEEDS_HTTPS = "so passwords need HTTPS: set ZOLE_URL=https://... and serve through a proxy"


def public_url() -> str:
    """The site's origin behind its proxy, or nothing."""
    example = "https://zole.example.org"
    url = environment.url("ZOLE_URL", ("https",), example)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(f"ZOLE_URL must be a site's root, such as {example}")
    return f"https://{url.netloc.lower().removesuffix(':443')}"


def allowed_hosts(public: str) -> list[str]:
    names = environment.words("ZOLE_HOSTS")
    if public:
        host = public.removeprefix("https://")
        names.append(host if host.endswith("]") else host.rsplit(":", 1)[0])
    elif exposed := [name for name in names if not is_private(name)]:
        raise ImproperlyConfigured(f"ZOLE_HOSTS: {exposed[0]} is public, {NEEDS_HTTPS}")
    return [*LOOPBACK, *names]


def is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host.strip("[]")).is_global
    except ValueError:
        return host != "*" and ("." not in host or host.lower().endswith(PRIVATE_SUFFIXES))


def plain_http_names(host: str, address: str) -> list[str]:
    """What people type to reach a server that listens on `host`, the likeliest first."""
    if not ipaddress.ip_address(address).is_unspecified:
        if not is_private(address):
            raise ImproperlyConfigured(f"--host {host} is public, {NEEDS_HTTPS}")
        return [f"[{host}]" if ":" in host else host]
    addresses = _network_addresses()
    if exposed := [found for found in addresses if not is_private(found)]:
        raise ImproperlyConfigured(f"--host {host} takes in the public {exposed[0]}, {NEEDS_HTTPS}")
    machine = socket.gethostname().partition(".")[0].lower()
    return [*addresses, "localhost", machine, f"{machine}.local"]


def _network_addresses() -> list[str]:
    return [
        found.address
        for interface in psutil.net_if_addrs().values()
        for found in interface
        if found.family == socket.AF_INET and not found.address.startswith("127.")
    ]
