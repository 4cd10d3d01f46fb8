import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from zolesite.operations import startup
from zolesite.operations.status import problems, site_status


class Command(BaseCommand):
    help = "Show what the site is doing. Fails if something needs attention."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_site()
        status = site_status()
        if options["json"]:
            self.stdout.write(json.dumps(status))
        else:
            for name, value in status.items():
                shown = (", ".join(value) or "none") if isinstance(value, list) else value
                self.stdout.write(f"{name.replace('_', ' ').capitalize():<20}{shown}")
        if found := problems(status):
            raise CommandError("; ".join(found))
