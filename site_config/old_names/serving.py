"""Stand-ins for released names that need Django, and whose successors take other arguments."""

from collections.abc import Mapping
from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from django.template import engines

from play import forms
from play.catalog import CATALOG, AnyGame
from play.coach import review
from play.coach.review import Moment
from play.engine.record import Record
from play.models import User
from play.people import guests
from play.people.names import BadName
from play.runtime import jobs
from play.tables import presence
from play.tables.background import run_jobs
from play.tables.bot_moves import position
from play.tables.table import GameInPlay, Refused, Setup
from play.tables.timeouts import DeadlineRunner


def pick(data: Mapping[str, object], name: str, choices: Mapping[str, object], default: object) -> Any:
    form = forms.PlayForm(data)
    form.add_choice(name, choices, default)
    return form.answers()[name]


def read_setup(data: Mapping[str, object], usual: Setup) -> Setup:
    return forms.SetupForm(data, usual).read()


def read_next_setup(data: Mapping[str, object], last: Setup) -> Setup:
    return forms.NextGameForm(data, last).read()


def read_level(data: Mapping[str, object], entry: AnyGame) -> str:
    return forms.LevelForm(data, entry).read()


async def name_given(request: HttpRequest, needed: bool = True) -> str:
    try:
        return forms.GuestForm(request.POST, await guests.current_name(request), needed).read()[0]
    except Refused as refusal:
        raise BadName(str(refusal)) from None


async def welcome(request: HttpRequest, name: str) -> User:
    return await guests.sign_in(request, name, request.POST.get("visit", ""))


def number(request: HttpRequest, name: str, most: int, default: Any) -> Any:
    given = forms.ReplayForm({"step": request.GET.get(name)}).number("step", most)
    return default if given is None else given


def environment() -> Any:
    return vars(engines["jinja2"])["env"]


class Clock(DeadlineRunner):
    keep_time = DeadlineRunner.tick_for_ever
    attempt, repeat = staticmethod(jobs.attempt), staticmethod(jobs.repeat)

    async def run(self) -> None:
        await run_jobs(self)


def look_back(record: Record, seat: int, timeouts: tuple[int, ...]) -> list[Moment]:
    entry = CATALOG[record.game]
    return review.review(entry.engine, entry.coach, record, seat, timeouts)


def think(play: GameInPlay, seat: int, level: str) -> str:
    view, moves, _, rng = position(play, seat)
    return str(play.entry.bots[level](view, moves, rng))


async def keep(cache: Any, key: object, scope: Any, receive: Any, send: Any) -> None:
    """The cache now works the key out itself."""
    await cache(scope, receive, send)


async def absentees(code: str) -> set[int]:
    return (await sync_to_async(presence.absent_and_reading)(code))[0]
