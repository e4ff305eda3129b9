"""Gives the games that had already finished their row for each player."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import migrations

BATCH = 2000


def fill(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias  # `restore` migrates a backup's own file
    games, users, results = (
        apps.get_model("play", name).objects.using(database) for name in ("Game", "User", "PlayerResult")
    )
    guests = set(users.values_list("pk", flat=True))  # a game outlives its guests

    def rows() -> Iterator[Any]:
        for game in games.filter(finished_at__isnull=False, result__isnull=False).iterator(BATCH):
            for seat, player in enumerate(game.players):
                yield results.model(
                    game_id=game.id,
                    seat=seat,
                    guest_id=player.get("guest") if player.get("guest") in guests else None,
                    name=player["name"],
                    level=player.get("level", ""),
                    score=game.result["scores"][seat],
                    won=seat in game.result["winners"],
                    finished_at=game.finished_at,
                )

    remaining = rows()
    while batch := list(islice(remaining, BATCH)):
        results.bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_player_results")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
