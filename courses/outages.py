"""Tells a database that is down or full from a fault of our own."""

from django.db import InterfaceError, OperationalError

DATABASE_OUTAGE = (OperationalError, InterfaceError)
