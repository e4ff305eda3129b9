"""What is stored of clubs."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from play.challenges.models import new_id
from play.models import Game, Room, User


class Club(models.Model):
    name = models.TextField(_("name"))
    key = models.CharField(max_length=16, unique=True, default=new_id)  # in its link, which can be changed
    room = models.OneToOneField(Room, models.SET_NULL, null=True, related_name="club")  # made when wanted
    removed = models.ManyToManyField(User, related_name="+")  # who can't come back by the present link
    used_on = models.DateField(default=timezone.localdate, db_index=True)

    class Meta:
        app_label = "play"
        verbose_name = pgettext_lazy("people who keep score together", "club")
        verbose_name_plural = pgettext_lazy("people who keep score together", "clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])


class Member(models.Model):
    """The founder is whoever has been one longest, so a club passes on by itself."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    guest = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "play"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "guest"], name="one_membership")]


class MonthScore(models.Model):
    """Kept up as deals are finished, so that a club's page never adds up its history."""

    pk = models.CompositePrimaryKey("member", "month")
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores", db_index=False)
    month = models.DateField()  # its first day
    by_day = models.JSONField(default=dict)  # points, by the day of the month
    total = models.PositiveIntegerField(default=0)

    class Meta:
        app_label = "play"


class ClubGame(models.Model):
    """A game that was finished in a club's room."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    class Meta:
        app_label = "play"
        indexes = [models.Index(fields=["club", "id"], name="games_of_a_club")]
