"""Turning this browser's notifications on and off."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from play.common import languages
from play.common.problems import problem
from play.guests.devices import their_room
from play.models import User
from play.notifications import web_push
from play.notifications.models import Subscription
from play.words import _


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if not isinstance(guest := request.user, User):
        return problem(
            request, _("Nothing to tell you yet"), _("This browser has no seat at any table."), 403
        )
    own, error = Subscription.objects.filter(session=request.session.session_key), ""
    if request.method == "POST":
        endpoint = request.POST.get("endpoint", "")
        keys = {key: request.POST.get(key, "") for key in ("p256dh", "auth")}
        if endpoint and not (web_push.is_a_push_service(endpoint) and web_push.are_a_browsers_keys(**keys)):
            error = _("This browser’s push service isn’t one that this site can use.")
        else:
            if endpoint:
                subscribe(request, guest, endpoint, keys)
            else:
                own.delete()
            return redirect(request.get_full_path())
    context = {
        "title": _("Notifications"),
        "is_on": own.filter(site_url=settings.SITE_URL, sign_in=guest.get_session_auth_hash()).exists(),
        "public_key": web_push.public_key(),
        "error": error,
        "back": their_room(request) if "room" in request.GET else "",
    }
    return render(request, "notifications/page.html", context, status=400 if error else 200)


@transaction.atomic
def subscribe(request: HttpRequest, guest: User, endpoint: str, keys: dict[str, str]) -> None:
    """A browser that had another session before keeps its endpoint, and must not hear for both."""
    session = request.session.session_key
    Subscription.objects.filter(endpoint=endpoint).exclude(session=session).delete()
    fields = {"guest": guest, "sign_in": guest.get_session_auth_hash(), "site_url": settings.SITE_URL}
    fields |= {"endpoint": endpoint, "keys": keys, "language": languages.current()}
    Subscription.objects.update_or_create(session_id=session, defaults=fields)
