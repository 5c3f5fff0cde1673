"""The web application: `gunicorn config.wsgi`."""

from django.core.wsgi import get_wsgi_application

from config import shared_key

application = get_wsgi_application()
shared_key.require_given()
shared_key.announce()
