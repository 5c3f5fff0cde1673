"""Django's and Celery's settings. docs/running.md lists the variables that change them."""

import os
from typing import Any

from csp.constants import NONCE, NONE, SELF

from config import environment, logs

DATA = environment.data_folder()
PUBLIC_URL = environment.url("LOOPLAB_URL", "https", "http")
REDIS_URL = environment.url("LOOPLAB_REDIS_URL", "redis", "rediss")
PUBLIC_ORIGIN = f"{PUBLIC_URL.scheme}://{PUBLIC_URL.netloc}" if PUBLIC_URL else ""
#: Seconds after which a worker is taken to have died with the submission that it claimed.
GRADING_TIMEOUT = environment.count("LOOPLAB_GRADING_TIMEOUT", 30)
#: The same for checking an exercise, which grades many answers.
AUTHORING_TIMEOUT = 4 * GRADING_TIMEOUT
#: Seconds between searches for stuck submissions.
SWEEP_INTERVAL = 3
#: Megabytes at which a worker process is ended, even in mid-task.
WORKER_MEMORY = environment.count("LOOPLAB_WORKER_MEMORY", 1024)

# Site

DEBUG = os.environ.get("LOOPLAB_DEBUG") == "1"
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
WEB_WORKERS = environment.count("LOOPLAB_WEB_WORKERS", 2)
WEB_THREADS = 4
#: How long a page's request may stay for its verdict.
LINGER_SECONDS = 0.3
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "config",
    "courses",
    "allauth",
    "allauth.account",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "config.probes.ProbeMiddleware",
    "config.proxy.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.logs.RequestLogMiddleware",
    "courses.api.middleware.ApiMiddleware",
    "csp.middleware.CSPMiddleware",
    "courses.upload_limit.UploadLimitMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "courses.middleware.SignInRequiredMiddleware",
    "courses.assignments.guards.GuardMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_FINDERS = ["courses.bundles.BundleFinder", "django.contrib.staticfiles.finders.AppDirectoriesFinder"]
WHITENOISE_USE_FINDERS = True

LOGGING = logs.configuration(environment.choice("LOOPLAB_LOG", "text", "json"))
METRICS_TOKEN = os.environ.get("LOOPLAB_METRICS_TOKEN")

# Storage

DATABASES = {"default": {**environment.database(DATA), "CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Holds what every web process must share: the counts of tries to sign in and to join, and the key's fingerprint.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Security

SECRET_KEY = environment.secret_key(DATA)
SECRET_KEY_IS_GIVEN = bool(os.environ.get("LOOPLAB_SECRET_KEY"))
PROXIES = environment.networks("LOOPLAB_PROXIES")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL and PUBLIC_URL.hostname:
    ALLOWED_HOSTS.append(f"[{PUBLIC_URL.hostname}]" if ":" in PUBLIC_URL.hostname else PUBLIC_URL.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # They ask for HSTS on subdomains and in browsers' preload lists, which would bind hosts that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_NUMBER_FILES = 1
# Cookies ignore the port, so Django's own names would collide with any other project on localhost.
SESSION_COOKIE_NAME = "looplab_session"
CSRF_COOKIE_NAME = "looplab_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF, NONCE],  # CodeMirror writes one style element
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Accounts

SESSION_ENGINE = "courses.sessions"
AUTH_USER_MODEL = "courses.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["courses.passwords.Argon2idHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "courses.signing_in.AccountAdapter"
# By account. allauth's limits by address would lock out a class that sits behind one.
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": "10/5m/key"}
#: How long a sign-in link or an invitation lasts.
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600

# Mail, which only invitations use

_mail = environment.mail(PUBLIC_URL)
SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 5
globals().update(_mail)

# Queue. The database is the truth and the sweeper replaces lost messages, so none is retried or acknowledged late.

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL.geturl()
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": "looplab:",
        # A submission must not wait for a Redis that is down.
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"  # kombu warns if there is no host
    CELERY_BROKER_TRANSPORT = "config.transport:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": DATA / "queue",
        "data_folder_out": DATA / "queue",
        "polling_interval": 0.02,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_TIME_LIMIT = GRADING_TIMEOUT
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery warns until this is chosen
# More than the cores only slow a rush down, since each process has caches of its own to fill.
CELERY_WORKER_CONCURRENCY = environment.count("LOOPLAB_WORKERS", min(os.cpu_count() or 1, 4))
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_MAX_MEMORY_PER_CHILD = min(250, WORKER_MEMORY) * 1024  # KB; it is replaced after the task in hand
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120  # a host's first start compiles the engine
CELERY_BEAT_SCHEDULER = "config.sweeper:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    module: {"task": f"courses.{module}.sweep", "schedule": SWEEP_INTERVAL}
    for module in ("tasks", "assignments.tasks", "job_tasks")
}
GRADING_QUEUE = CELERY_TASK_DEFAULT_QUEUE = "celery"
# Jobs and regrades share the playground's queue and worker, so that no answer ever waits behind one.
PLAYGROUND_QUEUE = "playground"
PLAYGROUND_WORKERS = environment.count("LOOPLAB_PLAYGROUND_WORKERS", 1)
CELERY_TASK_ROUTES = {f"courses.{module}.*": {"queue": PLAYGROUND_QUEUE} for module in ("job_tasks", "regrading.tasks")}
if SENDS_MAIL:  # by that worker too, so that no answer waits for a mail server
    CELERY_BEAT_SCHEDULE["mail"] = {
        "task": "courses.roster.mailing.send_queued",
        "schedule": SWEEP_INTERVAL,
        "options": {"expires": SWEEP_INTERVAL, "queue": PLAYGROUND_QUEUE},
    }
