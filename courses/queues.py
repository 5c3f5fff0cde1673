"""What the queue itself knows."""

from celery import current_app


def length(queue: str) -> int | None:
    """How many messages no worker has fetched yet, or None if the queue cannot be reached."""
    try:
        with current_app.pool.acquire(block=True) as connection:
            return int(connection.default_channel.queue_declare(queue).message_count)
    except Exception:  # each transport has errors of its own
        return None
