"""What challenges add to tables and to other features' pages."""

from functools import lru_cache

from django.http import HttpRequest
from django.template.loader import render_to_string

from play.catalog import CATALOG, AnyGame
from play.challenges import daily_deals, news
from play.challenges.comparison import in_brief
from play.challenges.entering import DAILY, KNOWN_DEAL, NEW_DEAL, NEXT_GAME, POLICY_NAMES
from play.challenges.models import Try
from play.common.panels import panel
from play.common.templates import part
from play.guests import time_zones
from play.models import Game, User
from play.tables.permissions import Permissions
from play.tables.table import GameInPlay, find
from play.words import _

# For each policy: the id of its note in the bar, and its words while the deal is secret, and when it isn't.
NOTES = {
    DAILY: ("daily", _("Today’s deal"), _("An earlier day’s deal")),
    NEW_DEAL: ("challenge", _("A challenge"), _("A challenge that has ended")),
    KNOWN_DEAL: ("known-deal", "", _("A known deal: not counted")),
}


@panel("bar")
def kind_of_deal(may: Permissions) -> str:
    if (policy := may.table.policy).name not in NOTES:
        return ""
    name, secret, known = NOTES[policy.name]
    return part((name, secret if policy.is_secret else known), "aside")


@panel("menu")
def finish_later(may: Permissions) -> str:
    table, play = may.table, may.table.play
    offered = table.policy.name in POLICY_NAMES and table.stage == "playing"
    if play and offered and table.playing_seat(may.guest) is not None:
        return part(play.id, "challenges/menu_link")
    return ""


@panel("result")
def comparison_to_fetch(may: Permissions) -> str:
    """A table is drawn with no query, so its page asks for the figures."""
    play, policy = may.table.play, may.table.policy
    if not play or policy.name not in POLICY_NAMES or find(play.players, may.guest) is None:
        return ""
    entry = CATALOG.get(dict(policy.notes).get(NEXT_GAME, ""))
    next_game = entry and (entry.slug, entry.title)
    return part((play.id, play.game, policy.is_secret, next_game), "challenges/table_result")


@panel("result-links")
def link_to_a_challenge(may: Permissions) -> str:
    """To the one that the game was a try at, or else to one of the player's own cards."""
    play, policy, seat = may.table.play, may.table.policy, may.table.playing_seat(may.guest)
    is_a_try = policy.name in POLICY_NAMES
    if not play or seat is None or policy.is_secret or not (is_a_try or policy.counts):
        return ""
    return part((play.id, seat, is_a_try), "challenges/result_link")


@panel("result-without-javascript")
def comparison_in_brief(play: GameInPlay, guest: int | None) -> str:
    return in_brief(play.id, guest)


@panel("secret")
def why_it_is_secret() -> str:
    return render_to_string("challenges/still-secret.html")


@panel("ways")
def buttons(entry: AnyGame) -> str:
    return render_to_string("challenges/ways.html", {"entry": entry})


@panel("above-a-review")
def comparison_above_a_review(play: GameInPlay, guest: int | None) -> str:
    return in_brief(play.id, guest, "above-a-review")


@panel("below-an-open-review")
def play_this_deal(request: HttpRequest, play: GameInPlay) -> str:
    context = {"game_id": play.id, "seat": find(play.players, request.user.pk)}
    return render_to_string("challenges/below-a-review.html", context)


@panel("home")
@panel("my-games")
def todays_deals(guest: int | None) -> str:
    """With no guest it is the same for everyone, so a cached page can hold its place."""
    played = daily_deals.played_by(guest)
    today = time_zones.today_for(User.objects.filter(pk=guest or 0).first() if played else None)
    tries = {each.slug: each for each in played if each.day == today}
    deals = [(entry, tries.get(slug)) for slug, entry in CATALOG.items()]
    context = {"deals": deals, "streak": daily_deals.streak(played, today)}
    return render_to_string("challenges/daily-tiles.html", context)


@panel("home-news")
def who_played(guest: int | None) -> str:
    context = {"lines": news.played_lately(guest) if guest else [], "first_game": next(iter(CATALOG))}
    return render_to_string("challenges/news.html", context)


@panel("my-games")
def my_challenges(guest: int) -> str:
    lines = news.listed(news.made_or_entered_by(guest))
    return render_to_string("challenges/list.html", {"challenges": lines}) if lines else ""


@panel("my-games-line")
def tag(game: Game, listed: tuple[str, ...]) -> str:
    kind = kinds_of(listed).get(game.id, "") if game.secret_until else ""
    return part((kind, game.counts), "challenges/tags")


@lru_cache(maxsize=8)
def kinds_of(games: tuple[str, ...]) -> dict[str, str]:
    """Remembered, so that all the lines of a page make one query."""
    tries = Try.objects.filter(game__in=games, challenge__source=None).values_list("game", "challenge__day")
    return {game: DAILY if day else NEW_DEAL for game, day in tries}
