"""What is stored of challenges. No name is: standings show the name that each guest has now."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from play.catalog import CATALOG, AnyGame
from play.models import Game, User


def new_id() -> str:
    return secrets.token_urlsafe(12)


class Challenge(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    slug = models.SlugField(db_index=False)
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    seat = models.PositiveSmallIntegerField(default=0)  # each entrant's
    rivals = models.JSONField()  # the levels of the bots in the other seats
    day = models.DateField(null=True)  # of a daily deal
    source = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")  # of a known deal
    maker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="challenges", db_index=False)
    made_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True)  # a known deal has no secret to keep, so it never closes
    bot_outcome = models.JSONField(null=True)  # with the hard bot in the entrant's seat
    due_at = models.FloatField(null=True, db_index=True)  # set while that is wanted: see `hard_bot`

    class Meta:
        app_label = "play"
        indexes = [models.Index(fields=["maker", "made_at"], name="challenges_of_a_guest")]
        constraints = [
            models.UniqueConstraint(
                fields=["day", "slug"], condition=models.Q(day__isnull=False), name="one_challenge_a_day"
            ),
            models.UniqueConstraint(fields=["source", "seat"], name="one_challenge_a_seat"),
        ]

    def get_absolute_url(self) -> str:
        if self.day:
            return reverse("day", args=[self.day.isoformat()], fragment=self.slug)
        return reverse("challenge", args=[self.id])

    @property
    def entry(self) -> AnyGame:
        return CATALOG[self.slug]

    @property
    def levels(self) -> list[str]:
        """By seat. The entrant's has none."""
        return [*self.rivals[: self.seat], "", *self.rivals[self.seat :]]

    @property
    def has_ended(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def is_timed(self) -> bool:
        """Only time tells apart two who win alone. But a known deal's first player saw no clock."""
        return not (self.rivals or self.source_id)


class Try(models.Model):
    """An entrant's game of a challenge. A known deal's source is its maker's."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="tries", db_index=False)
    guest = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tries")
    game = models.ForeignKey(Game, models.CASCADE, related_name="tries")
    repeat = models.BooleanField(default=False)  # a known deal played once more, which is in no standings
    # These two are set as it starts, and its end may take them back.
    ranked = models.BooleanField(default=True)
    for_streak = models.BooleanField(default=False)
    # Among the last that were dated by the site's time zone. Going by their own, its player may skip a date.
    spares_next_day = models.BooleanField(default=False)
    # Its `Outcome`, once it is finished.
    won = models.BooleanField(null=True)
    merit = models.IntegerField(null=True)
    seconds = models.PositiveIntegerField(null=True)

    class Meta:
        app_label = "play"
        indexes = [models.Index(fields=["challenge", "guest"], name="tries_of_a_challenge")]
        constraints = [
            models.UniqueConstraint(
                fields=["guest", "challenge"], condition=models.Q(repeat=False), name="one_try_each"
            )
        ]
