"""Sign-in links that work once and expire. Chat apps fetch links, so only a POST spends one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from sesame.utils import get_query_string, get_user

from play.models import User
from play.words import _


@dataclass(frozen=True)
class SignInLink:
    scope: str  # also the name of its route
    lasts: timedelta
    for_staff: bool  # a token's scope doesn't limit the session that follows, so this must
    title: str
    if_spent: str
    destination: Callable[[HttpRequest], str]
    session_lasts: timedelta | None = None

    def address(self, user: User) -> str:
        return f"{reverse(self.scope)}{get_query_string(user, self.scope)}"

    def view(self, request: HttpRequest) -> HttpResponse:
        user = get_user(request, self.scope, self.lasts, update_last_login=False)
        if user is None or (user.is_staff or user.is_superuser) != self.for_staff:
            context = {"title": _("That link no longer works"), "advice": self.if_spent}
            response = render(request, "problem.html", context, status=403)
        elif request.method == "POST":
            login(request, user)  # which changes the last login, and so spends the token
            request.session.set_expiry(self.session_lasts)
            response = redirect(self.destination(request))
        else:
            response = render(
                request, "confirm.html", {"title": self.title, "who": user.name or user.username}
            )
        add_never_cache_headers(response)
        return response
