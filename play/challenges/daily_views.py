"""A day's deals: their page with its calendar, and starting one or going back to it."""

import math
from calendar import Calendar
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.catalog import CATALOG, AnyGame
from play.challenges import daily_deals
from play.challenges.comparison import comparison
from play.challenges.daily_deals import DailyTry
from play.challenges.making import is_over
from play.challenges.models import Try
from play.common.refused import Refused
from play.guests import identity, time_zones
from play.rooms import starting
from play.words import Wording, _
from play.words.joining import joined
from play.words.numbers import minutes_and_seconds

FIRST_DAY, A_DAY = date(2025, 1, 1), timedelta(days=1)
SEMICOLON = Wording("%(first)s; %(second)s")


def read_day(text: str) -> date | None:
    """A date that has begun somewhere. None is more than a day ahead of UTC."""
    with suppress(ValueError):
        if FIRST_DAY <= (day := date.fromisoformat(text)) <= timezone.now().date() + A_DAY:
            return day
    return None


@require_safe
@never_cache
def page(request: HttpRequest, day: str = "") -> HttpResponse:
    if day and not read_day(day):
        raise Http404
    return show(request, read_day(day))


def show(request: HttpRequest, day: date | None, error: str = "") -> HttpResponse:
    guest, given = identity.user_of(request), (request.POST or request.GET).get("zone", "")
    if guest:
        time_zones.remember(guest, given)
    zone, today = time_zones.of(guest, given), time_zones.today_for(guest, given)
    day, played = day or today, daily_deals.played_by(request.user.pk)
    games = daily_deals.finished_on(day, played).values()
    finished = {
        own.challenge.slug: own
        for own in Try.objects.filter(game__in=games, challenge__day=day).select_related("challenge")
    }
    midnight = datetime.combine(today + A_DAY, time.min, zone)
    seconds = math.ceil(midnight.timestamp() - timezone.now().timestamp())
    deals = [deal_for(entry, day, finished.get(slug), played) for slug, entry in CATALOG.items()]
    results = [
        _("%(game)s: %(result)s", game=deal["entry"].title, result=deal["comparison"]["lines"][0].result)
        for deal in deals
        if "comparison" in deal
    ]
    context = {
        "title": _("Today’s deal") if day == today else _("Another day’s deal"),
        "day": day,
        "is_today": day == today,
        "is_over": is_over(day),
        "zone": str(zone),
        "given_zone": given[:64],
        "offset": midnight.isoformat()[-6:],  # such as +08:00
        "seconds": seconds,
        "wait": divmod(math.ceil(seconds / 60), 60),
        "deals": deals,
        "next_deal": next((deal for deal in deals if "comparison" not in deal), None),
        "results": joined(SEMICOLON, results),
        "streak": daily_deals.streak(played, today),
        "calendar": calendar({each.day for each in played if each.finished}, day, today),
        "visit": identity.new_visit(),
        "error": error,
    }
    return TemplateResponse(request, "challenges/daily-page.html", context, status=400 if error else 200)


def deal_for(entry: AnyGame, day: date, finished: Try | None, played: list[DailyTry]) -> dict[str, Any]:
    if not finished:
        return {"entry": entry, "begun": any((each.day, each.slug) == (day, entry.slug) for each in played)}
    best = daily_deals.earlier_best_time(entry.slug, day, played)
    return {
        "entry": entry,
        "comparison": comparison(finished),
        "others": daily_deals.others(finished),
        "best_time": best and minutes_and_seconds(best),
    }


def calendar(played: set[date], day: date, today: date) -> dict[str, Any]:
    dates = list(Calendar().itermonthdates(day.year, day.month))
    first = day.replace(day=1)
    earlier, later = first - A_DAY, (first + 31 * A_DAY).replace(day=1)
    return {
        "weekdays": dates[:7],
        "dates": [
            (each if each.month == day.month else None, each in played, each == today or is_over(each))
            for each in dates
        ],
        "earlier": earlier >= FIRST_DAY and earlier,
        "later": later <= today and later,
    }


@starting.guarded_by_origin
async def play(request: HttpRequest, slug: str) -> HttpResponse:
    entry, zone, asked = starting.entry_for(slug), request.POST.get("zone", ""), request.POST.get("day", "")
    today = time_zones.today_for(await identity.current(request), zone)
    day = read_day(asked) if asked else today
    try:
        if not day or not (day == today or is_over(day) or await has_begun(request, slug, day)):
            raise Refused(
                _("Only today’s deals can be played, and those of dates that have ended everywhere.")
            )
        guest = await starting.sign_in(request, name_needed=False)
    except Refused as error:
        return await sync_to_async(show)(request, day, str(error))
    if zone != guest.time_zone:
        await sync_to_async(time_zones.remember)(guest, zone)
    return redirect(await sync_to_async(daily_deals.enter)(entry, day, guest, day == today))


@sync_to_async
def has_begun(request: HttpRequest, slug: str, day: date) -> bool:
    return any(each.slug == slug for each in daily_deals.played_by(request.user.pk, day))
