"""Names in lists that many people read, such as standings. They pass the same filter as at quick match."""

from collections import Counter
from collections.abc import Collection

from asgiref.sync import sync_to_async
from django.http import HttpRequest

from play.common.names import BadName
from play.guests import identity
from play.models import User
from play.moderation.rude_names import is_rude, lists_in_force
from play.rooms import forms, starting
from play.words import FORGOTTEN, NAMELESS, _, untranslated


def check(name: str) -> None:
    if name and is_rude(name):
        raise BadName(_("That name can’t be used where others will see it. Please choose another."))


async def sign_in(request: HttpRequest, name_needed: bool = True) -> User:
    name = forms.read_guests_name(request.POST, await identity.current_name(request), needed=False)
    await sync_to_async(check)(name)
    return await starting.sign_in(request, name_needed=name_needed)


def names_of(given: Collection[str | None], numbered: bool = True) -> list[str]:
    """Numbered, no two are the same. A guest can take a new name at any table, so each is checked again.

    None stands for someone who has been forgotten.
    """
    lists, seen, names = lists_in_force() if any(given) else None, Counter[str](), []
    rude = {own for own in set(given) if own and is_rude(own, lists)}
    for own in given:
        name = plain = (
            own if own and own not in rude else untranslated(FORGOTTEN if own is None else NAMELESS)
        )
        while numbered and seen[name]:
            seen[plain] += 1
            name = f"{plain} {seen[plain]}"
        seen[name] += 1
        names.append(name)
    return names
