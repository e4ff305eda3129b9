"""What clubs add to a table and to other features' pages."""

from functools import partial

from django.template.loader import render_to_string

from play.clubs import room, scores
from play.clubs.models import Member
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
    places = []
    if guest and (own := Member.objects.filter(guest=guest).select_related("club", "guest")):
        month = time_zones.today_for(own[0].guest).replace(day=1)
        tables = scores.tables([each.club_id for each in own], [month])
        for each in own:
            table = tables[each.club_id, month]
            places.append(
                (each.club, next((line for line in table if line.guest == guest), None), len(table))
            )
    return render_to_string(f"clubs/{template}.html", {"places": places})


panel("home-news")(partial(own_places, "news"))
panel("my-games")(partial(own_places, "list"))
panel("daily-page")(partial(own_places, "list"))


@panel("forget-me")
def clubs_to_lose(guest: int) -> str:
    return render_to_string("clubs/forget-me.html") if Member.objects.filter(guest=guest).exists() else ""
