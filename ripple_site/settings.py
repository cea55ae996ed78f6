"""Settings, all driven by the environment. docs/operating.md lists the variables."""

from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject
from platformdirs import user_data_path

from ripple_site import environment as env
from solver.formats import MAX_INPUT_BYTES, MAX_PICTURE_BYTES

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates, static files and catalogues inside this package.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = (
    Path(env.text("RIPPLE_DATA_DIR") or user_data_path("ripple", appauthor=False)).expanduser().absolute()
)
with suppress(OSError):  # `prepare` reports it. Commands that store nothing must still work.
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.switch("RIPPLE_DEBUG", default=False)
HTTPS = env.switch("RIPPLE_HTTPS", default=False)
PROXIES = env.whole_number("RIPPLE_PROXIES", default=int(HTTPS), least=0, most=9)
RATE_LIMITS = env.switch("RIPPLE_RATE_LIMITS", default=True)
STOCKER = env.switch("RIPPLE_STOCKER", default=True)
WORKERS = env.whole_number("RIPPLE_WORKERS", default=2, least=1, most=64)

KEEPS_SECRET_KEY = not env.secret("RIPPLE_SECRET_KEY")
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = env.secret("RIPPLE_SECRET_KEY") or SimpleLazyObject(lambda: env.kept_secret(SECRET_KEY_FILE))
if KEEPS_SECRET_KEY:
    with suppress(OSError):  # As for the folder.
        SECRET_KEY_FALLBACKS = env.secrets_in(SECRET_KEY_FILE)[1:]

ALLOWED_HOSTS = env.hosts("RIPPLE_ALLOWED_HOSTS")
if HTTPS and not ALLOWED_HOSTS:
    raise ImproperlyConfigured("RIPPLE_ALLOWED_HOSTS must name the site when RIPPLE_HTTPS is on.")
ALLOWED_HOSTS = ALLOWED_HOSTS or ["*"]

if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and `preload`, which bind other sites and are not ours to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "ripple.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A transaction that starts as a reader fails at once, without waiting, when it turns to writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        # A device drops a move once it is acknowledged, so a commit waits for the disk. macOS needs both.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
DATABASES = {"default": env.postgres("DATABASE_URL") if env.text("DATABASE_URL") else _SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "ripple_site",
    "game",
    "solver",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "ripple_site.health.health_check",
    "django_htmx.middleware.HtmxMiddleware",
    "ripple_site.middleware.Compression",
    "ripple_site.middleware.StaticFiles",
    "ripple_site.languages.in_the_visitors_language",
    "django.middleware.security.SecurityMiddleware",
    "ripple_site.middleware.security_headers",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "ripple_site.middleware.wrong_method_page",
    "ripple_site.middleware.PassingTrouble",
    "ripple_site.limits.admission.Admission",
]

ROOT_URLCONF = "ripple_site.urls"
WSGI_APPLICATION = "ripple_site.wsgi.application"
SOLVER_HOST_ROUTES = {
    "guide": "guide",
    "play": "import",
    "share": "share",
    "print": "print",
    "keep": "add_to_a_set",
}
SOLVER_HOST_SAMPLES = "game.stock.samples.samples"
SOLVER_LOCK_FILE = DATA_DIR / "huge_puzzle.lock"
CSRF_FAILURE_VIEW = "ripple_site.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Room for the largest puzzle text, and the form around it.
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_INPUT_BYTES + 100_000
# The same for a picture, which is never written to disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_PICTURE_BYTES + 100_000
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

# Served straight from the package, so there is no collecting step. The address changes with the files,
# so browsers may keep them, and modules can import each other by plain relative names.
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_DIGEST = env.folder_digest(_ASSETS / "static")
STATIC_URL = f"/static/{STATIC_DIGEST}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_MAX_AGE = 0 if DEBUG else 30 * 24 * 3600

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("ja", "日本語")]
LANGUAGE_COOKIE_NAME = "ripple_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LOCALE_PATHS = [_ASSETS / "locale"]
WORDS_DIGEST = env.folder_digest(_ASSETS / "locale")
TIME_ZONE = "UTC"

# Django's default logs nothing to the console with debug off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
