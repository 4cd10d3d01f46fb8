from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class PolicyMiddleware(CSPMiddleware):
    """Names the site's own sockets, as Safari before 16 does not take 'self' to cover them."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):
            host, scheme = request.get_host(), "wss" if request.is_secure() else "ws"
            # A policy has no way to name an IPv6 address.
            if not (report_only or host.startswith("[")):
                parts.update = {"connect-src": [f"{scheme}://{host}"], **(parts.update or {})}
        return parts
