from collections.abc import Mapping

from django.conf import settings
from django.utils import translation


def chosen_language(cookies: Mapping[str, str]) -> str:
    """Latvian, unless the visitor picked another language on the site.

    Accept-Language is ignored, as many Latvians use English browsers.
    """
    code = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def in_language(texts: Mapping[str, str]) -> str:
    """The owner's text in the active language, or else in the first that they wrote it in."""
    return texts.get(translation.get_language()) or next(filter(None, texts.values()), "")
