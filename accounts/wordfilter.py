"""Lets the lower apps use the word filter that the WORD_FILTER setting names."""

from django.conf import settings
from django.utils.module_loading import import_string


def masked(text: str) -> str:
    """The text as readers get it."""
    return import_string(settings.WORD_FILTER)(text) if settings.WORD_FILTER else text
