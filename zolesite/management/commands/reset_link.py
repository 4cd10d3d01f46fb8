from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts import mail
from accounts.models import User
from accounts.nicks import nick_key
from zolesite.operations import startup


class Command(BaseCommand):
    help = "Print a link with which a member can choose a new password, once and within 3 days."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("nick")

    def handle(self, *args: Any, nick: str, **options: Any) -> None:
        startup.require_site()
        user = User.objects.filter(nick_key=nick_key(nick), is_active=True, is_guest=False).first()
        if user is None:
            raise CommandError(f"No member has the nick {nick}")
        self.stdout.write(f"{user.username} gave the address: {user.email or 'none'}")
        self.stdout.write(settings.PUBLIC_URL + mail.reset_path(user))
