"""A club's page and its forms."""

from collections.abc import Callable
from contextlib import suppress

from asgiref.sync import async_to_sync, sync_to_async
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.challenges.daily_views import read_day
from play.clubs import membership, page, room
from play.clubs.models import Club, Member
from play.common import limits
from play.common.problems import problem
from play.common.receipts import once
from play.common.refused import Refused
from play.guests import identity, time_zones
from play.models import User
from play.moderation import listed_names
from play.moderation.views import report_page
from play.rooms import finding, starting
from play.tables.permissions import Permissions
from play.words import _

FOUNDINGS = limits.Rate(
    "clubs", "60 per hour", _("Too many clubs have been founded from your network. Try again in an hour.")
)
CHANGES = limits.Rate("club-changes", "100 per hour", _("That is a lot of changes. Try again in an hour."))


@csrf_exempt
@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    return clubs_page(request) if request.method in ("GET", "HEAD") else async_to_sync(found)(request)


def clubs_page(request: HttpRequest, error: str = "") -> HttpResponse:
    guest = identity.user_of(request)
    context = {
        "title": _("Found a club"),
        "name": request.POST.get("name", guest.name if guest else ""),
        "club_name": request.POST.get("club", ""),
        "room": (request.POST or request.GET).get("room", ""),
        "visit": identity.new_visit(),
        "error": error,
    }
    return TemplateResponse(request, "clubs/found.html", context, status=400 if error else 200)


@starting.guarded_by_origin
async def found(request: HttpRequest) -> HttpResponse:
    table = None
    try:
        if code := request.POST.get("room"):
            table, host = await finding.room_and_guest(request, code)
            if club := await Club.objects.filter(room=table.code, members__guest=host or 0).afirst():
                return redirect(club)  # a second tap
            if not room.can_be_adopted(Permissions(table, host)):
                raise Refused(_("Only the host of a kept room can make a club of it."))
        name = await sync_to_async(membership.read_club_name)(request.POST.get("club", ""))
        await FOUNDINGS.spend(limits.network_of(request))
        guest = await sign_in(request)
        made = await sync_to_async(once)(
            starting.submission(request, guest), lambda: str(membership.found(name, guest).pk)
        )
    except Refused as error:
        return await sync_to_async(clubs_page)(request, str(error))
    if not (club := await Club.objects.filter(pk=made).afirst()):  # a late repeat, after they left it
        return redirect("clubs")
    if table:
        with suppress(IntegrityError):  # another club took it at this very moment
            await room.adopt(club, table.code)
    return redirect(club)


async def sign_in(request: HttpRequest) -> User:
    guest = await listed_names.sign_in(request)
    await sync_to_async(time_zones.remember)(guest, request.POST.get("zone", ""))
    return guest


def no_club(request: HttpRequest) -> HttpResponse:
    advice = _("Its link may have been changed, or the club has ended. Your own clubs are under My games.")
    return problem(request, _("No such club"), advice, 404)


@require_safe
@never_cache
def club_page(request: HttpRequest, key: str) -> HttpResponse:
    club = Club.objects.filter(key=key).first()
    return show(request, club) if club else no_club(request)


def show(request: HttpRequest, club: Club, error: str = "") -> HttpResponse:
    """Someone who has only the link sees no names and no results."""
    members, guest = page.members_of(club), identity.user_of(request)
    context = {"title": club.name, "club": club, "size": len(members), "error": error}
    context["visit"], status = identity.new_visit(), 400 if error else 200
    reader = next((member for member in members if member.guest_id == request.user.pk), None)
    if not (guest and reader):
        context["name"] = request.POST.get("name", guest.name if guest else "")
        return TemplateResponse(request, "clubs/join.html", context, status=status)
    reader.guest = guest  # which spares reading it again
    membership.note_visit(reader)
    context |= page.context(club, members, reader, read_day(request.GET.get("day", "")))
    return TemplateResponse(request, "clubs/page.html", context, status=status)


@starting.guarded_by_origin
async def join(request: HttpRequest, key: str) -> HttpResponse:
    if not (club := await Club.objects.filter(key=key).afirst()):
        return no_club(request)
    try:
        await sync_to_async(membership.join)(club, await sign_in(request))
    except Refused as error:
        return await sync_to_async(show)(request, club, str(error))
    return redirect(club)


def for_members(view: Callable[[HttpRequest, Member], HttpResponse]) -> Callable[..., HttpResponse]:
    """Anyone else is sent to the club's page, which offers to join it, or says that there is none."""

    def checked(request: HttpRequest, key: str) -> HttpResponse:
        members = Member.objects.filter(club__key=key, guest=request.user.pk or 0).select_related()
        if not (member := members.first()):
            # A second tap on Change the link comes to the old one.
            own = Member.objects.filter(guest=request.user.pk or 0).select_related("club")
            moved = (each.club for each in own if str(each.club_id) == request.POST.get("link"))
            return redirect("club", next((club.key for club in moved), key))
        try:
            return view(request, member)
        except Refused as error:
            return show(request, member.club, str(error))

    return checked


@require_POST
@for_members
def enter_room(request: HttpRequest, member: Member) -> HttpResponse:
    async_to_sync(limits.JOINS.spend)(limits.network_of(request))
    return redirect("room", async_to_sync(room.enter)(member.club, member.guest))


@require_POST
@for_members
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    membership.leave(member)
    return redirect("me")


@require_POST
@for_members
def manage(request: HttpRequest, member: Member) -> HttpResponse:
    """The founder's forms: a `remove` names a member, `club` is a new name, and `link` asks for another."""
    club, data = member.club, request.POST
    if club.members.first() != member:
        raise Refused(_("Only the founder can do that."))
    async_to_sync(CHANGES.spend)(member.guest_id)
    for other in club.members.exclude(pk=member.pk):
        if str(other.pk) == data.get("remove"):
            membership.leave(other, removed=True)
    if "club" in data:
        club.name = membership.read_club_name(data.get("club", ""))
        club.save(update_fields=["name"])
    if "link" in data:
        membership.change_link(club)
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_members
def report(request: HttpRequest, member: Member) -> HttpResponse:
    """The founder answers for the club's own name."""
    members = page.members_of(member.club)
    named = {member.club.name: next(iter(members))} | {name: each for each, name in members.items()}
    others = {name: each.guest_id for name, each in named.items() if each != member}
    back = member.club.get_absolute_url(), _("Back to the club")
    return async_to_sync(report_page)(request, member.guest_id, others, back)


@require_safe
@never_cache
async def from_room(request: HttpRequest, code: str) -> HttpResponse:
    """For a table, which doesn't know its club's link."""
    table, _guest = await finding.room_and_guest(request, code)
    if table.policy != room.POLICY:
        return redirect(reverse("clubs", query={"room": table.code}))
    club = await Club.objects.filter(room=table.code).afirst()
    return redirect(club) if club else no_club(request)
