"""The staff's page of how much the site is used."""

from collections import Counter
from datetime import timedelta
from time import time

from django.contrib import admin
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from play.catalog import CATALOG
from play.models import Game, Move, Visit

DAYS = 14


@admin.site.admin_view
def numbers(request: HttpRequest) -> HttpResponse:
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    days = [today - timedelta(days=ago) for ago in range(DAYS)]
    finished = Game.objects.filter(finished_at__gte=days[-1]).values_list("finished_at__date", "slug")
    games = Counter({(day, slug): count for day, slug, count in finished.annotate(Count("id"))})
    late = Move.objects.filter(timed_out=True, game__finished_at__gte=days[-1]).order_by()
    timeouts = Counter(dict(late.values_list("game__finished_at__date").annotate(Count("number"))))
    present = Visit.objects.filter(until__gt=time(), room__sitting__guest=F("guest"))
    playing = present.filter(room__game__isnull=False, room__game__finished_at=None)
    context = {
        **admin.site.each_context(request),
        "title": _("The site in numbers"),
        "people": present.values("guest").distinct().count(),
        "tables": playing.values("room").distinct().count(),
        "days": [
            (day.date(), [games[day.date(), slug] for slug in CATALOG], timeouts[day.date()]) for day in days
        ],
    }
    return render(request, "admin/numbers.html", context)
