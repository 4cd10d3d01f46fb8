"""The entry point of manage.py and of the installed `zole` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zolesite.settings")
    execute_from_command_line(sys.argv)
