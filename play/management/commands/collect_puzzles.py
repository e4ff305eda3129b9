"""`collect_puzzles`"""

from collections import Counter
from typing import Any

import msgspec
from django.core.management.base import BaseCommand

from play.catalog import CATALOG
from play.measuring.series import Entrant, Played, Series, careless
from play.practice.puzzles import FROM_BOTS, BotsPuzzle, kind_of

GAMES, OF_EACH_KIND = 60, 5  # at each size of table
TABLE_SIZES = (2, 4)


class Command(BaseCommand):
    help = "Rewrites the puzzles that a newcomer gets, from bots' mistakes. Run it when a judge changes."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        lines = []
        for entry in filter(lambda each: each.judge, CATALOG.values()):
            for size in TABLE_SIZES:
                bots = [careless(entry, "medium"), *[Entrant("medium", entry.bots["medium"])] * (size - 1)]
                series = Series(entry.slug, entry.against_bots, bots, size, rotating=False)
                kinds = Counter[str]()
                for puzzles in series.run(GAMES, clear_mistakes, entry.slug):
                    for puzzle in puzzles:
                        kinds[puzzle.kind] += 1
                        if kinds[puzzle.kind] <= OF_EACH_KIND:
                            lines.append(msgspec.json.encode(puzzle))
        FROM_BOTS.write_bytes(b"[\n" + b",\n".join(lines) + b"\n]\n")
        self.stdout.write(f"Wrote {len(lines)} puzzles to {FROM_BOTS}.")


def clear_mistakes(played: Played) -> list[BotsPuzzle]:
    """The worst of each kind, by the careless bot and by the next one."""
    record, reviewer = played.record, CATALOG[played.record.game].reviewer
    found = [each for seat in (0, 1) for each in reversed(reviewer.review(record, seat, ()).mistakes)]
    steps = {kind_of(each.lesson): each.step for each in found if each.is_clear}
    return [
        BotsPuzzle(kind, record.game, record.options, len(record.players), record.seed, record.moves[:step])
        for kind, step in steps.items()
    ]
