import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder


def test_a_host_is_not_ready_until_the_database_has_its_migrations(db, client):
    assert client.get("/readyz").status_code == 200

    MigrationRecorder(connection).migration_qs.filter(app="courses").last().delete()

    assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.parametrize(
    ("token", "sent", "status"),
    [
        (None, "Bearer None", 404),
        ("", "Bearer ", 404),
        ("key", "", 401),
        ("key", "Bearer é", 401),
        ("key", "Bearer key", 200),
    ],
)
def test_metrics_are_only_for_whoever_has_the_token(db, client, settings, token, sent, status):
    settings.METRICS_TOKEN = token

    response = client.get("/metrics", headers={"Authorization": sent})

    assert (response.status_code, "looplab_submissions" in response.text) == (status, status == 200)
