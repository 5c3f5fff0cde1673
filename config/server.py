"""`looplab serve`: checks the set-up, prepares the database, and runs the web server, workers and sweeper."""

import errno
import ipaddress
import os
import socket
import sys
from urllib.parse import urljoin

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connections
from kombu.exceptions import OperationalError

import simulator
from config import shared_key
from config.celery import app
from config.commands.serve import Part
from config.environment import ROOT
from config.supervisor import Service, supervise


def run(host: str, port: int) -> None:
    django.setup()
    with _listen(host, port) as listener:
        _check_queue()
        simulator.warm_up()  # builds and compiles once, rather than in every worker process
        call_command("prepare")
        shared_key.require_agreement()
        address = _address(listener)
        print(f"Data is kept in {settings.DATA}")
        _print_learners_link(address)
        connections.close_all()
        print(f"Looplab is running at {address} (Ctrl-C stops it)", flush=True)
        supervise([_service(part, listener) for part in Part])


def become(part: Part, host: str, port: int) -> None:
    """Replaces this process with one service. It waits for a database or a queue that is down."""
    django.setup()
    needed = ("LOOPLAB_DATABASE_URL", "LOOPLAB_REDIS_URL", "LOOPLAB_SECRET_KEY")
    if missing := [name for name in needed if not os.environ.get(name)]:
        raise ImproperlyConfigured(f"Services that run apart must be given the same {' and '.join(missing)}.")
    listener = _listen(host, port) if part is Part.WEB else None
    _service(part, listener).replace_this_process()


def _listen(host: str, port: int) -> socket.socket:
    """Opened here, so that a busy port is reported first and no request is refused while the web server starts."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not settings.PUBLIC_URL and not ipaddress.ip_address(address[0]).is_loopback:
            raise ImproperlyConfigured(f"To listen on {host}, set LOOPLAB_URL to the address that people will open.")
        return socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ImproperlyConfigured(f"Port {port} is in use. Choose another with --port (make: PORT=).") from None
        raise ImproperlyConfigured(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _address(listener: socket.socket) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL.geturl())
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _print_learners_link(address: str) -> None:
    """For someone learning alone. A site with a public address prints none, since others may read its log."""
    from courses import sign_in_links
    from courses.models import Role, User

    if not settings.PUBLIC_URL and (learner := User.objects.filter(username=Role.STUDENT).first()):
        print(f"Start learning, with no password: {urljoin(address, sign_in_links.path_for(learner))}")


def _check_queue() -> None:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except (OperationalError, ValueError) as error:
        raise ImproperlyConfigured(f"LOOPLAB_REDIS_URL: cannot use Redis: {error}") from None


def _service(part: Part, listener: socket.socket | None) -> Service:
    # It runs in our own folder, where no `config` of the user's can be imported in place of ours.
    env = {**os.environ, "LOOPLAB_DATA": str(settings.DATA), "LOOPLAB_SECRET_KEY": settings.SECRET_KEY}
    celery = [sys.executable, "-m", "celery", "--app=config.celery", "--quiet", "--skip-checks"]
    worker = [*celery, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    match part:
        case Part.WEB:
            assert listener
            return Service("web server", _gunicorn(listener), ROOT, env, shared_files=[listener.fileno()])
        case Part.WORKER:
            return Service("worker", [*worker, f"--queues={settings.GRADING_QUEUE}"], ROOT, env)
        case Part.PLAYGROUND:
            options = [f"--queues={settings.PLAYGROUND_QUEUE}", f"--concurrency={settings.PLAYGROUND_WORKERS}"]
            return Service("playground's worker", [*worker, *options], ROOT, env)
        case Part.SWEEPER:
            return Service("sweeper", [*celery, "beat"], ROOT, env)


def _gunicorn(listener: socket.socket) -> list[str]:
    return [
        *(sys.executable, "-m", "gunicorn", "config.wsgi", f"--bind=fd://{listener.fileno()}"),
        *(f"--workers={settings.WEB_WORKERS}", f"--threads={settings.WEB_THREADS}", "--preload"),
        *("--graceful-timeout=3", "--no-control-socket", "--log-level=warning"),
        "--forwarded-allow-ips=",  # or it would believe the headers of anyone behind a proxy on this host
    ]
