import logging
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.module_loading import import_string

from realtime import release
from realtime.presence import heartbeat
from zolesite.config import hosts
from zolesite.operations import server, startup

logger = logging.getLogger("zolesite")


class Command(BaseCommand):
    help = "Migrate the database and serve the site with daphne."
    # Some of them connect to the database, whose absence has a clearer message below.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="default: %(default)s; 0.0.0.0 for a home network"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with startup.right_to_serve():
            address = self.bindable_address(host, port)
            if settings.PUBLIC_URL:
                url = f"{settings.PUBLIC_URL}/, through its proxy to {host} port {port}"
            else:
                names = hosts.plain_http_names(host, address)
                settings.ALLOWED_HOSTS.extend(names)
                url = f"http://{names[0]}:{port}/"
            startup.require_database()
            startup.require_redis()
            self.check()
            startup.migrate()
            startup.collect_static_files()
            startup.limit_waits()
            self.serve(address, port, url)

    def serve(self, address: str, port: int, url: str) -> None:
        def load() -> Any:
            application = import_string(settings.ASGI_APPLICATION)
            release.stamp()
            # So that /healthz is right from the first request.
            heartbeat.beat(frozenset())
            connection.close()
            return application

        def announce() -> None:
            self.stdout.write(f"Zole is at {url} (Ctrl+C stops it)")
            self.stdout.flush()

        server.run(load, address, port, announce)
        if heartbeat.is_steady:
            heartbeat.sign_off()
        logger.info("Stopped. Every table resumes where it stands")

    def bindable_address(self, host: str, port: int) -> str:
        try:
            family, _, _, _, address = socket.getaddrinfo(host, None)[0]
            # It does not listen, or whoever waits for the port would take the site to be up.
            with socket.socket(family) as trial:
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind((str(address[0]), port))
            return str(address[0])
        except (OSError, OverflowError, UnicodeError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
