"""What clubs add to a table and to other features' pages."""

from functools import partial

from django.template.loader import render_to_string

from play.clubs import room, scores
from play.clubs.models import Club, Member
from play.common.panels import panel
from play.common.templates import part
from play.guests import time_zones
from play.tables.permissions import Permissions


@panel("menu")
def way_to_the_club(may: Permissions) -> str:
    return part((may.table.code, True), "clubs/room_link") if may.table.policy == room.POLICY else ""


@panel("between-games")
def club_of_this_room(may: Permissions) -> str:
    return (
        part((may.table.code, False), "clubs/room_link") if room.can_be_adopted(may) else way_to_the_club(may)
    )


def own_places(template: str, guest: int | None) -> str:
    """Where a guest stands this month, in each of their clubs."""
    own = Member.objects.filter(guest=guest).values_list(
        "club", "club__name", "club__key", "guest__time_zone"
    )
    places = []
    if guest and own:
        month = time_zones.today_for(None, own[0][3]).replace(day=1)
        tables = scores.tables([club for club, *_ in own], [month])
        for club, name, key, _zone in own:
            table = tables[club, month]
            line = next((line for line in table if line.guest == guest), None)
            places.append((Club(name=name, key=key), line, len(table)))
    return render_to_string(f"clubs/{template}.html", {"places": places})


panel("home-news")(partial(own_places, "news"))
panel("my-games")(partial(own_places, "list"))
panel("daily-page")(partial(own_places, "list"))


@panel("forget-me")
def clubs_to_lose(guest: int) -> str:
    return render_to_string("clubs/forget-me.html") if Member.objects.filter(guest=guest).exists() else ""
