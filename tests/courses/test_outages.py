import pytest
from django.db import OperationalError

from courses import outages


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_only_an_outage_is_called_one_and_a_password_is_never_sent_back(rf, error, status):
    try:
        raise error
    except error:
        response = outages.server_error(rf.post("/account/sign-in/", {"password": "hunter2"}))

    assert response.status_code == status
    assert "hunter2" not in response.text
