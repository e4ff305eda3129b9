"""Wires play into Django as the process starts."""

from contextlib import suppress
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.autoreload import autoreload_started
from django.utils.module_loading import autodiscover_modules

from play import words


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from play.common import catalogs, ids, languages, write_queue

        autodiscover_modules("panels", "receivers")  # by which features join in
        words.language, words.look_up = languages.current, languages.look_up
        with suppress(OSError):  # `prepare` tries again, and says what is wrong
            catalogs.compile_changed()
        connection_created.connect(write_queue.join)
        autoreload_started.connect(watch_catalogs)
        pre_migrate.connect(ids.note_counters, self)
        post_migrate.connect(ids.mend_counters, self)


def watch_catalogs(sender: Any, **signal: Any) -> None:
    sender.watch_dir(settings.CATALOGS, "**/*.po")
