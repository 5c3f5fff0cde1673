from allauth.account import views as accounts
from django.urls import include, path

handler500 = "courses.outages.server_error"

# Only the account pages that work without a mail server; there is no open sign-up.
urlpatterns = [
    path("account/sign-in/", accounts.login, name="account_login"),
    path("account/sign-out/", accounts.logout, name="account_logout"),
    path("account/password/", accounts.password_change, name="account_change_password"),
    path("account/password/set/", accounts.password_set, name="account_set_password"),
    path("account/inactive/", accounts.account_inactive, name="account_inactive"),
    path("", include("courses.urls")),
]
