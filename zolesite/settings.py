"""Settings. docs/operating.md lists the ones that an operator sets."""

import os
from pathlib import Path

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from accounts.settings import *  # noqa: F403
from moderation.settings import *  # noqa: F403
from zolesite.config import environment, hosts, services

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ in this package. A checkout has them at its top.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

SECRET_KEY = environment.secret_key(DATA_DIR)
# numba compiles at first use, and site-packages may be read-only.
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "numba"))
DEBUG = os.environ.get("ZOLE_DEBUG") == "1"
METRICS_TOKEN = os.environ.get("ZOLE_METRICS_TOKEN", "")
PUSH_HOSTS = [host.lower() for host in environment.words("ZOLE_PUSH_HOSTS")]

PUBLIC_URL = hosts.public_url()
ALLOWED_HOSTS = hosts.allowed_hosts(PUBLIC_URL)
STAFF_NEED_SECOND_FACTOR = bool(PUBLIC_URL)
if PUBLIC_URL:
    if DEBUG:
        raise ImproperlyConfigured("ZOLE_DEBUG would show the site's insides at ZOLE_URL: unset it")
    # HTTPS ends at a proxy, which sets both forwarding headers.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("ZOLE_PROXIES", default=1, least=1)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    # Browsers preload only a site that asks for a year, so that stays the operator's choice.
    SECURE_HSTS_SECONDS = environment.number("ZOLE_HSTS_DAYS", default=30, least=0) * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

OWN_APPS = [
    "zolesite",
    "office",
    "moderation",
    "clubs",
    "tournaments",
    "training",
    "lobby",
    "ratings",
    "games",
    "notifications",
    "realtime",
    "accounts",
]
INSTALLED_APPS = [
    # Ours come first, so that their commands replace the libraries'.
    *OWN_APPS,
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "django_htmx",
    "office.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "zolesite.middleware.policy.PolicyMiddleware",
    "accounts.middleware.LanguageMiddleware",
    "zolesite.middleware.bounds.BoundsMiddleware",
    "zolesite.middleware.forms.WayBackMiddleware",
    "zolesite.middleware.forms.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.GuestMiddleware",
    "accounts.middleware.SecondFactorMiddleware",
    "accounts.middleware.ExtendLoginMiddleware",
    "accounts.middleware.LostLoginMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    *MODERATION_MIDDLEWARE,  # noqa: F405
]

# Files included: see zolesite.middleware.bounds.
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

ROOT_URLCONF = "zolesite.urls"
ASGI_APPLICATION = "zolesite.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES = {"default": services.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = services.redis_url()
CHANNEL_LAYERS = services.channel_layers(REDIS_URL)
# Apart, so that no flood of forms pushes out the rate limits.
CACHES = {name: services.cache(REDIS_URL, name) for name in ("default", "forms")}

LANGUAGE_CODE = "lv"
LANGUAGES = [("lv", "Latviešu"), ("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "Europe/Riga"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "connect-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if _smtp := services.smtp():
    EMAIL_BACKEND = "zolesite.backends.mail.Utf8LoginEmailBackend"
    EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
    EMAIL_USE_SSL, EMAIL_USE_TLS = _smtp.uses_ssl, _smtp.uses_starttls
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = _smtp.sender

if _google := services.google_keys():
    INSTALLED_APPS += ["allauth.socialaccount", "allauth.socialaccount.providers.google"]
    INSTALLED_APPS += ["zolesite.google"]
    SOCIALACCOUNT_PROVIDERS = {
        # Not "profile", which is the name and the photo.
        "google": {"APPS": [_google], "OAUTH_PKCE_ENABLED": True, "SCOPE": ["openid", "email"]}
    }
    SOCIALACCOUNT_ADAPTER = "zolesite.google.adapter.GoogleAdapter"
    SOCIALACCOUNT_FORMS = {"signup": "zolesite.google.forms.NickForm"}
    # Everyone chooses a nick.
    SOCIALACCOUNT_AUTO_SIGNUP = False
    # Browsers apply this to the redirect that follows the button's form.
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"].append("https://accounts.google.com")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
            "datefmt": "%Y-%m-%d %H:%M:%S%z",
        }
    },
    "filters": {
        "brief": {"()": "zolesite.backends.logs.NoTracebackForVisitorsFaults"},
        "discreet": {"()": "zolesite.backends.logs.RoutesForPaths"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["brief", "discreet"],
        },
        "admin": {"class": "office.errors.catching.Catcher", "level": "ERROR"},
    },
    "root": {"handlers": ["admin", "console"], "level": "WARNING"},
    "loggers": {
        **{app: {"level": environment.log_level()} for app in OWN_APPS},
        # These repeat every second what the site says once about an outage.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}

# How lower apps reach higher ones: see games.rater, tournaments.access and accounts.own_data.
TABLE_RATER = "ratings.rater.LedgerRater"
TOURNAMENT_HOST = "clubs.hosting"
CLUBS_OF_PLAYERS = "clubs.hosting.clubs_of"
OWN_DATA_KEEPERS = [
    "clubs.own_data",
    "tournaments.own_data",
    "training.own_data",
    "games.own_data",
    "ratings.own_data",
    "lobby.own_data",
    "moderation.own_data",
    "notifications.own_data",
]
CHALLENGE_CIRCLES = "clubs.circles"
# What stays in a guest's session when they sign up or log in.
GUEST_SESSION_KEYS = ["course", "puzzles"]

# Overrides of the waits in games.flow.timing.Timing.
TABLE_TIMING: dict[str, float] = {}
# The same for tournaments.online.timing.Timing, in seconds.
TOURNAMENT_TIMING: dict[str, float] = {}

# Without it, a day of the daily deals is dealt only when its page is first asked for.
DEAL_DAYS_AHEAD = True
