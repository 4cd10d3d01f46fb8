import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts.models import User
from realtime.presence import live_servers
from zolesite.config import environment
from zolesite.operations import restore, startup
from zolesite.operations.backup import FirstHeader
from zolesite.operations.backup_file import BackupError, BackupFile

OTHER_KEY = (
    "The backup was made with another secret key. Everyone must log in again and turn pushes on"
    " again, authenticator apps are taken off, score sheets get new links, and bans no longer"
    " know their browsers. To keep all that, put the old key in {} and restore again with"
    " --overwrite."
)


class Command(BaseCommand):
    help = "Fill this site, on SQLite or PostgreSQL, from a backup of either. Stop it first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="delete the accounts and games that are here"
        )

    def handle(self, *args: Any, path: Path, overwrite: bool, **options: Any) -> None:
        try:
            count = self.replace_site(path, overwrite)
        except OSError as error:
            raise CommandError(f"{error.filename or path}: {error.strerror}") from None
        except (BackupError, DatabaseError) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"{cause}. Nothing was restored") from None
        self.stdout.write(f"Restored {count} rows from {path}")

    def replace_site(self, path: Path, overwrite: bool) -> int:
        file = BackupFile(path)
        key = file.header.secret_key if isinstance(file.header, FirstHeader) else None
        if key and os.environ.get("ZOLE_SECRET_KEY") and key != settings.SECRET_KEY:
            raise CommandError("ZOLE_SECRET_KEY is not the backup's key: unset it to use that one")
        startup.require_database()
        startup.migrate()
        if live_servers().exists():
            raise CommandError("A server is running on this database: stop it first")
        if not overwrite and (accounts := User.objects.count()):
            raise CommandError(
                f"This site has accounts or guests ({accounts}): --overwrite deletes them"
            )
        count = restore.restore(path)
        if key:
            environment.replace_secret_key(settings.DATA_DIR, key)
        if file.lacks_its_key:
            self.stdout.write(OTHER_KEY.format(settings.DATA_DIR / environment.KEY_FILE))
        # Adds the permissions of any app that the backup's site did not have.
        startup.migrate()
        return count
