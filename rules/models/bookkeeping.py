"""Records that the site writes for itself: counts, shipped files and the cache's stamp."""

from django.db import models


class DailyCount(models.Model):
    """How often something happened in a day, and nothing of who did it."""

    class Kind(models.TextChoices):
        VIEW = "view"
        PLAY = "play"
        FAILED_SEARCH = "failed search"
        NOTICE_VIEW = "notice view"
        NOTICE_CLICK = "notice click"

    day = models.DateField()
    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=120)  # a page's address, a notice's id, or what was searched for
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "kind", "subject"], name="one_count_a_day")]


class Shipped(models.Model):
    """When a shipped file was last loaded. It tells an untouched record from an edited or deleted one."""

    name = models.CharField(max_length=140, primary_key=True)
    loaded_at = models.DateTimeField()


class Edition(models.Model):
    """One row, whose stamp changes with any content. Every process checks its cached pages against it."""

    stamp = models.UUIDField()
