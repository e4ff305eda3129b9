"""Where notifications are offered."""

from django.template.loader import render_to_string

from play.common.panels import panel
from play.common.templates import part
from play.tables.permissions import Permissions


@panel("while-waiting")
def offer(may: Permissions) -> str:
    return part((may.table.code, may.table.stage == "lobby"), "notifications/offer")


@panel("my-settings")
def link() -> str:
    return render_to_string("notifications/way.html")
