"""Django's session and user, read in SQL. Nearly every request needs both, and the ORM was much slower."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.contrib.sessions.backends import db
from django.utils import timezone

from play.common import sql
from play.models import User

SELECT_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
SELECT_USER = "SELECT * FROM play_user WHERE id = %s AND is_active"


class SessionStore(db.SessionStore):
    """Django signs sessions with this class's name, so renaming it would sign everyone out."""

    def load(self) -> dict[str, Any]:
        found = sql.run(SELECT_SESSION, self.session_key, sql.stored(timezone.now()))
        return self.decode(found[0][0]) if found else super().load()  # Django's drops an unknown key

    def cycle_key(self) -> None:
        """A new visitor has none to replace. Theirs is made when the session is saved, with the response."""
        if self.session_key:
            super().cycle_key()


class GuestBackend(BaseBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(User.objects.raw(SELECT_USER, [user_id]).iterator(), None)
