from io import StringIO

from django.core.management import call_command


def command(*arguments, **options):
    """Run a management command in this process, and return what it printed."""
    call_command(*map(str, arguments), stdout=(output := StringIO()), **options)
    return output.getvalue()
