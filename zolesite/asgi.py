import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zolesite.settings")
# It loads the apps, which the imports below need.
pages = get_asgi_application()

from games.consumers.seat_banner import SeatBannerConsumer  # noqa: E402
from games.consumers.table import TableConsumer  # noqa: E402
from lobby.consumers import LobbyConsumer  # noqa: E402
from realtime import background  # noqa: E402
from realtime.consumers import NoSuchSocket  # noqa: E402
from tournaments.online.consumers import TournamentConsumer  # noqa: E402
from zolesite.operations.probes import with_probes  # noqa: E402
from zolesite.operations.requests import never_cancelled  # noqa: E402

CONSUMERS: dict[str, Any] = {
    "ws/site/": SeatBannerConsumer,
    "ws/lobby/": LobbyConsumer,
    "ws/table/<slug:code>/": TableConsumer,
    "ws/tournament/<slug:tournament>/": TournamentConsumer,
    "<path:anything>": NoSuchSocket,
    "": NoSuchSocket,
}

sockets = URLRouter([path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()])
application = ProtocolTypeRouter(
    {"http": with_probes(never_cancelled(pages)), "websocket": CookieMiddleware(sockets)}
)
background.start_with_daphne()
