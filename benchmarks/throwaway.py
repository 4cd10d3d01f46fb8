"""A site in a folder that is deleted afterwards."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django

from zolesite.load.processes import forget_site_variables


@contextmanager
def throwaway_site(settings: str = "zolesite.settings") -> Iterator[None]:
    """It sets Django up, so import models only inside it."""
    with tempfile.TemporaryDirectory() as folder:
        # None of an operator's settings may lead this to a real database.
        forget_site_variables()
        os.environ.update(ZOLE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE=settings)
        django.setup()
        yield
