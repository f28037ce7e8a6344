"""Django's settings that are the same in every installation. `startup` adds the rest."""

from importlib.util import find_spec
from pathlib import Path

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    "dashboards.desk",
    "dashboards.desk.administration",
    "dashboards.desk.alerts",
    "dashboards.desk.collections",
    "dashboards.desk.incidents",
    "dashboards.desk.briefing",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "dashboards.desk.middleware.policy_headers",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "dashboards.desk.repeats.SameAnswer",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "dashboards.desk.middleware.LoginRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "dashboards.desk.repeats.ActOnce",
    "dashboards.desk.middleware.KnownFailures",
]
ROOT_URLCONF = "dashboards.desk.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "dashboards.desk.templatetags.desk"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "dashboards.desk.navigation.page_frame",
            ],
        },
    }
]
FORM_RENDERER = "dashboards.desk.rendering.FormRenderer"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "desk.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}", "OPTIONS": options}
    for name, options in (
        ("MinimumLengthValidator", {"min_length": 10}),
        ("UserAttributeSimilarityValidator", {"user_attributes": ("username", "name")}),
        ("CommonPasswordValidator", {}),
        ("NumericPasswordValidator", {}),
    )
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "panorama"
LOGOUT_REDIRECT_URL = "login"
# Cookies ignore ports, and other Django applications may share the host.
SESSION_COOKIE_NAME = "atalaia_session"
CSRF_COOKIE_NAME = "atalaia_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "dashboards.desk.views.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# A selection on the topic map posts one field per article.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LANGUAGE_CODE = "pt-br"
USE_TZ = True
# The entry point owns logging.
LOGGING_CONFIG = None

STATIC_URL = "/static/"
# Found without importing plotly, which is slow and of which only the JavaScript is used.
_PLOTLY = find_spec("plotly")
STATICFILES_DIRS = (
    [("plotly", Path(_PLOTLY.origin).parent / "package_data")] if _PLOTLY and _PLOTLY.origin else []
)
# Serving from the packages leaves no collecting step to forget after an upgrade.
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

# `startup` replaces this. It lets `django-admin makemigrations --settings dashboards.desk.settings` run.
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
