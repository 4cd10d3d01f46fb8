import logging
import re

from django.urls import Resolver404, resolve

# A path, alone or in a web address, with its query.
_PATH = re.compile(r"(?:(?<=[\s'=(])|^)(?:\w+://[^/\s]*)?(/[^\s']*)")
# daphne's way to name a peer.
_CLIENT = re.compile(r"client=[\[(][^\])]*[\])] ?")
_TELL_OF_REQUESTS = ("django.request", "django.security", "daphne", "twisted")


class NoTracebackForVisitorsFaults(logging.Filter):
    """A wrong Host header or a refused request is worth one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True


class RoutesForPaths(logging.Filter):
    """Logs `/sheet/<slug:key>/` for a request's path, which may be all that its owner needs."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith(_TELL_OF_REQUESTS):
            text = _CLIENT.sub("", record.getMessage())
            record.msg, record.args = _PATH.sub(lambda found: _route(found[1]), text), ()
        return True


def _route(address: str) -> str:
    path = address.partition("?")[0]
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        first, _, rest = path[1:].partition("/")
        return f"/{first[:40]}{'/…' if rest else ''}"
