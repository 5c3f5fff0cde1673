from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

UPLOAD = reverse("authoring_upload", args=["js"])


def test_a_huge_body_is_refused_unread_whoever_sends_it(client):
    response = client.post("/account/sign-in/", {"login": "x"}, CONTENT_LENGTH=str(10**12))

    assert response.status_code == 413
    assert "over 20 MB" in response.text


def test_a_zip_that_is_a_little_too_large_is_told_its_own_limit(teacher):
    assert "at most 10 MB" in teacher.post(UPLOAD, {"archive": SimpleUploadedFile("a.zip", bytes(11 << 20))}).text


def test_a_request_holds_one_file(school, teacher):
    response = teacher.post(UPLOAD, {"archive": [SimpleUploadedFile(name, b"x") for name in ("a.zip", "b.zip")]})

    assert response.status_code == 400
    assert not school.course.imports.exists()
