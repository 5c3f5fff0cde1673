from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from courses import progress, sign_in_links


@login_not_required
@require_GET
@never_cache
def sign_in_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if user := sign_in_links.redeem(user_id, token):
        login(request, user)
        enrolment = user.enrolments.select_related("course").first()
        standing = enrolment and progress.up_next(progress.standings(enrolment.course, user))
        return redirect(standing.exercise if standing else "home")
    if request.user.pk == user_id:  # they clicked it again
        return redirect("home")
    messages.info(request, "That link has been used or has expired. Sign in with your password, or ask for a new link.")
    return redirect("account_login")
