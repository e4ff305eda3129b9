"""Background jobs that the server runs when the benchmark asks, by a file of the job's name."""

from django.conf import settings

from play.tables import housekeeping
from rules.reading import counts


def save_failed_searches() -> None:
    for number in range(counts.MOST_UNSAVED):
        counts.count_failed_search(f"no answer {number}")
    counts.save()


def run_if_asked() -> None:
    for job in (save_failed_searches, housekeeping.delete_expired):
        if (asked := settings.DATA_DIR / job.__name__).exists():
            job()
            asked.unlink()
