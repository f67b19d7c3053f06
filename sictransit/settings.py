"""Settings come from the environment alone; `play` fills it in on a laptop."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and the manual inside the package.
ASSETS = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def _switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def _count(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


SECRET_KEY = os.environ.get("SICTRANSIT_SECRET_KEY", "")
DEBUG = False

# Set by `play` alone. With it the Storyteller signs in by link; without it, by password.
STORYTELLER_KEY = os.environ.get("SICTRANSIT_STORYTELLER_KEY", "")
# Where phones reach the server, when that differs from the address in the Storyteller's browser.
PUBLIC_URL = os.environ.get("SICTRANSIT_PUBLIC_URL", "").rstrip("/")
# Set by `play` as it goes: this computer's other addresses, for phones that cannot reach PUBLIC_URL.
OTHER_URLS: list[str] = []
# Set by `play` as it starts: the folder of the private database, whose disk may fill.
DATA_FOLDER: Path | None = None
# Hosted: anyone may make an account, with no invitation.
SIGNUP = _switch("SICTRANSIT_SIGNUP")
# Hosted: a proxy in front ends TLS, and sets X-Forwarded-Proto and X-Forwarded-For.
TLS = _switch("SICTRANSIT_TLS")
# How many proxies add to X-Forwarded-For. Whatever stands before their entries is the client's own claim.
PROXIES = _count("SICTRANSIT_PROXIES", 1 if TLS else 0)

BACK_UP_AFTER_FIGHTS = True
# The least time between two such backups. A busy host closes fights all night.
BACKUP_MINUTES = _count("SICTRANSIT_BACKUP_MINUTES", 0 if STORYTELLER_KEY else 60)

# Loopback is always allowed, so that a container can check its own health.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("SICTRANSIT_HOSTS", "").replace(",", " ").split()
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured("SICTRANSIT_PUBLIC_URL must look like https://tables.example.org.")
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# By post. Nothing is sent anywhere until a Storyteller or the operator gives an address.
DISCORD_ORIGINS = [
    f"https://{edition}{host}"
    for host in ("discord.com", "discordapp.com")
    for edition in ("", "ptb.", "canary.")
]
OTHER_WEBHOOK_ORIGINS = [
    (host if "://" in host else f"https://{host}").rstrip("/")
    for host in os.environ.get("SICTRANSIT_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
]
# How long something must stand before it is told, so that an undo sends nothing.
POST_WAIT_SECONDS = _count("SICTRANSIT_POST_WAIT_SECONDS", 30)
# Between looks at the fights and the outbox. 0 starts no worker.
POST_LOOK_SECONDS: float = 2
# How long a service may keep us waiting.
SEND_SECONDS: float = 10

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
EMAIL_HOST = ""
DEFAULT_FROM_EMAIL = os.environ.get("SICTRANSIT_MAIL_FROM", "").strip()
if _smtp_url := os.environ.get("SICTRANSIT_SMTP_URL", "").strip():
    try:
        _smtp = urlsplit(_smtp_url)
        EMAIL_HOST, EMAIL_PORT = _smtp.hostname or "", _smtp.port or _SMTP_PORTS.get(_smtp.scheme)
    except ValueError:
        EMAIL_HOST = ""
    if not EMAIL_HOST or _smtp.scheme not in _SMTP_PORTS:
        raise ImproperlyConfigured("SICTRANSIT_SMTP_URL must look like smtp+tls://NAME:PASSWORD@HOST:587")
    if "@" not in DEFAULT_FROM_EMAIL:
        raise ImproperlyConfigured("SICTRANSIT_SMTP_URL needs the sender's address in SICTRANSIT_MAIL_FROM")
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_smtp.username or ""), unquote(_smtp.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp+tls", _smtp.scheme == "smtps"

# Limits. docs/hosting.md states each one.
MEGABYTE = 1024 * 1024
STREAMS_PER_VIEWER = 8
UPLOAD_BYTES = 5 * MEGABYTE
# What one hosted account may store. 0 lifts the limit.
STORAGE_BYTES = _count("SICTRANSIT_STORAGE_MB", 10_000) * MEGABYTE
# Whatever an account can export fits, though JSON escapes each state's quotation marks.
CAMPAIGN_FILE_BYTES = _count("SICTRANSIT_CAMPAIGN_FILE_MB", 15_000) * MEGABYTE
# Any other request. It leaves room for a full upload that a preview sends back encoded.
REQUEST_BYTES = 8 * MEGABYTE
DATA_UPLOAD_MAX_MEMORY_SIZE = REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 20
# So many requests in so many seconds. Each server process counts for itself.
VIEWER_RATE = (1000, 5)
ADDRESS_RATE = (5000, 5)
# Wrong passwords within the window: for one account from one address, for one account, from one address.
SIGN_IN_WINDOW_MINUTES = 15
SIGN_IN_TRIES = 5
SIGN_IN_TRIES_PER_ACCOUNT = 50
SIGN_IN_TRIES_PER_ADDRESS = 50
INVITATION_DAYS = 14
OPEN_INVITATIONS = 20
# The most times that one forecast plays a fight. 0 turns the page off.
FORECAST_RUNS = _count("SICTRANSIT_FORECAST_RUNS", 1000 if STORYTELLER_KEY else 500)

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "campaign",
    "equipment",
    "combat",
]

MIDDLEWARE = [
    "sictransit.middleware.gate",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.views.signing_in.SignInFirst",
    "sictransit.quota.limit",
]

ROOT_URLCONF = "sictransit.urls"
LOGIN_URL = "sign_in"
CSRF_FAILURE_VIEW = "sictransit.errors.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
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

DATABASES = {"default": dj_database_url.config(default="postgresql:///sictransit")}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 12, "timeout": 10}
# For `combat.sql`. The ORM's queries are never prepared.
DATABASES["default"]["OPTIONS"]["prepare_threshold"] = 1
# PostgreSQL may have restarted since a pooled connection was last used.
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]

SESSION_COOKIE_AGE = 365 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "media-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Secret links never reach another site. "no-referrer" would also blank the Origin that CSRF checks.
SECURE_REFERRER_POLICY = "same-origin"
# Over plain HTTP on a LAN, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if TLS else None
if TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"plain": {"()": "sictransit.logs.KnownCauses"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["plain"]}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    # A refused host or an oversized form is answered on the page; it is no fault of the server's.
    "loggers": {"django": {"level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
