import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from zolesite.operations import attention, startup
from zolesite.operations.status import problems, site_status


class Command(BaseCommand):
    help = "Show what the site is doing and what needs attention. Fails if players are not served."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_site()
        status = site_status()
        with translation.override("en"):
            concerns = {concern.name: concern.text for concern in attention.concerns()}
        errors = {error.title: error.count for error in attention.recent_errors()}
        if options["json"]:
            self.stdout.write(json.dumps(status | {"attention": concerns, "errors": errors}))
        else:
            for name, value in status.items():
                shown = (", ".join(value) or "none") if isinstance(value, list) else value
                self.stdout.write(f"{name.replace('_', ' ').capitalize():<20}{shown}")
            for text in concerns.values():
                self.stdout.write(f"{'Needs attention':<20}{text}")
            for title, count in errors.items():
                self.stdout.write(f"{'Error':<20}{title} ({count})")
        if found := problems(status):
            raise CommandError("; ".join(found))
