from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from courses import tokens
from courses.access import SignedInRequest
from courses.views.framing import absolute, posted


class TokenForm(forms.Form):
    name = forms.CharField(label="Name, such as the computer that it is for", max_length=100)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: SignedInRequest) -> HttpResponse:
    """A new secret is in the reply to its form, with no redirect, so that no session or cookie ever holds it."""
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            secret, form = tokens.issue(request.user, form.cleaned_data["name"]), TokenForm()
        except tokens.TokenError as error:
            form.add_error(None, str(error))
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all(), "address": absolute(request, "/")}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "courses/tokens.html", context, status=status)


@require_POST
def revoke(request: SignedInRequest, own_token: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=own_token)
    token.delete()
    messages.success(request, f"“{token}” is revoked.")
    return redirect("tokens")
