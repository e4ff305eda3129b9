"""Django's settings, worked out from the environment."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from jinja2 import StrictUndefined
from platformdirs import user_data_path

from site_config import environment, languages
from site_config.serving.static_headers import forbid_sniffing

HERE = Path(__file__).resolve().parent
INSTALLED = (HERE / "templates").is_dir()  # a wheel carries templates and static files in this package
ROOT = HERE if INSTALLED else HERE.parent
DATA_DIR = environment.data_dir(default=user_data_path("tens-table") if INSTALLED else ROOT / "data")
SITE_URL = environment.site_url()
REDIS_URL = environment.redis_url()
RATE_LIMITS = environment.switch("TENS_RATE_LIMITS")
BEHIND_PROXY = SITE_URL.startswith("https:")  # `serve` speaks no TLS itself

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "play.common.problems.expired_form"
if BEHIND_PROXY:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # No "preload": it lets anyone have the domain built into browsers, which takes months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Each is one folder, which the core never imports: see docs/architecture.md.
FEATURES = [
    "play.replays",
    "play.quick_match",
    "play.challenges",
    "play.clubs",
    "play.practice",
    "play.over_days",
    "play.notifications",
    "play.my_games",
    "play.moderation",
]
INSTALLED_APPS = [
    "play",
    "play.guests",
    "play.judging",
    *FEATURES,
    "site_config.serving",
    "site_config.backups",
    "rules",
    "simple_history",
    "django.forms",
    "site_config.admin.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "servestatic.middleware.ServeStaticMiddleware",  # first, so that a file needs no other thread
    "site_config.serving.unreadable.UnreadableRequestMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "rules.reading.languages.LanguageMiddleware",
    "rules.reading.pasted_links.PastedLinkMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "play.guests.last_seen.LastSeenMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "play.rooms.problems.RefusalMiddleware",
    "site_config.serving.threads.on_one_thread",
]
ROOT_URLCONF = "site_config.urls"
ASGI_APPLICATION = "site_config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "play.templatetags.parts"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "play.rooms.drawing.pages.context",
                "rules.reading.menus.context",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ROOT / "templates/jinja", ROOT / "templates"],
        "OPTIONS": {"environment": "play.common.templates.make_environment", "undefined": StrictUndefined},
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES = {"default": environment.database(DATA_DIR)}
SQLITE_DATABASE = environment.sqlite(DATA_DIR / "db.sqlite3")  # backups use its options too
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "play.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "sesame.backends.ModelBackend",
    "play.guests.backends.GuestBackend",
]
SESSION_ENGINE = "play.guests.backends"
SESAME_ONE_TIME = True
SESAME_MAX_AGE = 60  # seconds; each kind of link sets its own
# Chrome's, Firefox's, Safari's and Edge's. A notification goes nowhere else.
PUSH_SERVICES = (
    r"https://(?:fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if REDIS_URL:  # The pub/sub layer, since the other one breaks on redis-py's socket timeout.
    hosts = [{"address": REDIS_URL, "socket_connect_timeout": 2, "health_check_interval": 10}]
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": hosts, "prefix": environment.redis_prefix(REDIS_URL, DATABASES["default"])},
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ROOT / "static"]
SERVESTATIC_ADD_HEADERS_FUNCTION = forbid_sniffing
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "site_config.serving.bundles.BundleFinder",
]
MEDIA_ROOT = DATA_DIR / "uploads"
# As much as the server lets in, so that a text that is too long comes back in its form, with the reason.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

USE_I18N = True
LANGUAGE_CODE = "en-gb"
CATALOGS, COMPILED_CATALOGS = HERE / "locale", DATA_DIR / "locale"
LANGUAGES = [(LANGUAGE_CODE, "English"), *languages.with_a_catalog_in(CATALOGS)]
LOCALE_PATHS = [COMPILED_CATALOGS]
TIME_ZONE = environment.time_zone()

# What `play` needs from `rules`, which it knows nothing of.
SITE_LINKS = {
    "home": "/",
    "how-to-play": "/{game}/how-to-play/",
    "fair-deals": "/fair-deals/",
    "sponsor": "/sponsor/",
}
STARTUP_COMMANDS = ["load_content"]
# By the seconds between their runs. One that is not a coroutine runs off the tables' thread.
SITE_JOBS = {
    "play.challenges.hard_bot.play_waiting": 1,
    "play.clubs.membership.end_unused": 3600,
    "play.judging.queue.review_waiting": 0.5,
    "play.notifications.outbox.send_due": 2,
    "play.tables.housekeeping.delete_expired": 600,
    "rules.editing.drafts.publish_due": 2,
    "rules.reading.counts.save": 30,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "site_config.logs.SecretHidingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain"},
        "count": {"class": "play.common.metrics.ErrorCounter", "level": "ERROR"},
    },
    "root": {"handlers": ["console", "count"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg.pool": {"level": "ERROR"}},
}
