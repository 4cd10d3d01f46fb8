from collections.abc import Mapping

from django.conf import settings


def chosen_language(cookies: Mapping[str, str]) -> str:
    """Latvian, unless the visitor picked another language on the site.

    Accept-Language is ignored, as many Latvians use English browsers.
    """
    code = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
