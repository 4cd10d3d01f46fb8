import ipaddress
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

# Far above the 4 KB that a consumer accepts, so that an oversized message still gets an answer.
FRAME_LIMIT = 64 * 1024


class Command(BaseCommand):
    help = "Migrate the database and serve the site with daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Importing daphne's server installs Twisted's reactor, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        address = self.bindable_address(host, port)
        name = f"[{host}]" if ":" in host else host
        if not ipaddress.ip_address(address).is_unspecified:
            settings.ALLOWED_HOSTS.append(name)
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)

        from zolesite.asgi import application

        def announce() -> None:
            self.stdout.write(f"Zole is at http://{name}:{port}/ (Ctrl+C stops it)")
            self.stdout.flush()

        Server(
            application,
            endpoints=build_endpoint_description_strings(host=address, port=port),
            ready_callable=announce,
            websocket_max_message_size=FRAME_LIMIT,
            websocket_max_frame_size=FRAME_LIMIT,
        ).run()

    def bindable_address(self, host: str, port: int) -> str:
        try:
            family, _, _, _, address = socket.getaddrinfo(host, None)[0]
            with socket.create_server((str(address[0]), port), family=family):
                return str(address[0])
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
