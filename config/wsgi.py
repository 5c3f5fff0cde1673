"""The web application: `gunicorn config.wsgi`."""

import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from config import shared_key

application = get_wsgi_application()
shared_key.require_given()
shared_key.announce()
reverse("home")  # imports every view now, rather than in each process's first request
gc.freeze()  # or each full collection would go over all that, and hold up a request for a tenth of a second
