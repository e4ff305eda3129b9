"""What is stored of reviews."""

import msgspec
from django.db import models

from play.coach.review import Review
from play.models import Game
from play.words.facts import from_stored


class StoredReview(models.Model):
    pk = models.CompositePrimaryKey("game", "seat")
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    seat = models.PositiveSmallIntegerField()
    content = models.JSONField()  # with facts for its text, and no names

    class Meta:
        app_label = "play"

    @property
    def review(self) -> Review:
        return msgspec.convert(self.content, Review, dec_hook=from_stored, str_keys=True)
