from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from office.models import Chore
from zolesite.operations import backup, startup


class Command(BaseCommand):
    help = "Write all the site's data, but not its secret key, to one file. Play goes on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="a new file, or an existing folder for a dated one")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_site()
        path = Path(options["path"])
        if path.is_dir() or options["path"].endswith("/"):
            path /= f"zole-{timezone.now():%Y%m%dT%H%M%SZ}.jsonl.gz"
        if path.exists():
            raise CommandError(f"{path} exists already: choose another name")
        try:
            count = backup.write(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}") from None
        # A database that can only be read is the one most in need of a backup.
        with suppress(DatabaseError):
            Chore.note(Chore.BACKUP)
        self.stdout.write(f"Wrote {count} rows to {path}")
