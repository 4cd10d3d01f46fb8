"""The entry point of manage.py and of the installed `zole` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zolesite.settings")
    try:
        # Django would put a faulty setting aside and report an unknown command.
        if not any(argument.startswith("--settings") for argument in sys.argv):
            settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, OperationalError) as error:
        if "--traceback" in sys.argv:
            raise
        source = "The database failed: " if isinstance(error, OperationalError) else ""
        advice = ". Run the migrate command first." if "no such table" in str(error) else ""
        sys.exit(source + " ".join(str(error).split()) + advice)
