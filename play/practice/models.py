"""What is stored of practice."""

from django.db import models

from play.models import User


class Attempt(models.Model):
    """A guest has tried a puzzle."""

    pk = models.CompositePrimaryKey("guest", "puzzle")
    guest = models.ForeignKey(User, models.CASCADE, db_index=False)
    puzzle = models.CharField(max_length=32)  # its key
    tried_at = models.DateTimeField()
    missed = models.BooleanField()

    class Meta:
        app_label = "play"
