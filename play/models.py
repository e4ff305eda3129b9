"""What is stored. A game is its seed and its moves; everything else about it is replayed from those."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """A guest, who has only a name and a cookie, or a member of staff."""

    # Without Django's rule for its characters: editors are named as people are, with spaces.
    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.TextField(_("name at the table"), blank=True)
    # Blank until they choose: see `play.tables.looks`.
    face = models.CharField(max_length=20, blank=True, default="", db_default="", editable=False)
    colour = models.CharField(max_length=20, blank=True, default="", db_default="", editable=False)
    last_seated = models.DateTimeField(default=timezone.now, db_index=True, editable=False)
    last_seen_on = models.DateField(default=timezone.localdate, null=True, editable=False)
    # Their browser's, when it last gave one.
    time_zone = models.CharField(max_length=64, blank=True, default="", db_default="", editable=False)
    key_made_at = models.DateTimeField(null=True, editable=False)  # see `play.guests.keys`
    barred = models.BooleanField(_("barred from quick match"), default=False, db_default=False)


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    slug = models.SlugField(db_index=False)
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    players = models.JSONField()
    result = models.JSONField(null=True)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    # These two are from the policy of its table, which it outlives.
    secret_until = models.DateTimeField(null=True)
    counts = models.BooleanField(default=True, db_default=True)
    hinted = models.BooleanField(null=True, default=False)  # a hint was given. Older games don't say
    # These two are set at its end. Games from before the table's own moves were marked are not charted.
    hardest_bot = models.CharField(max_length=20, blank=True, default="", db_default="")  # its level
    charted = models.BooleanField(default=False, db_default=False)

    class Meta:
        # It holds all that the staff's numbers need, so that they read no game's row.
        indexes = [models.Index(fields=["finished_at", "slug", "id"], name="games_by_finish")]

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def is_secret(self) -> bool:
        return self.secret_until is not None and timezone.now() < self.secret_until


class Move(models.Model):
    pk = models.CompositePrimaryKey("game", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=40)
    unchosen = models.BooleanField(default=False)  # a timer or a bot made it for a person

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["game"], condition=models.Q(unchosen=True), name="unchosen_moves")]


class PlayerResult(models.Model):
    """How one seat of a finished game ended. Whatever concerns a guest's past games reads these rows."""

    pk = models.CompositePrimaryKey("game", "seat")
    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    guest = models.ForeignKey(User, models.SET_NULL, null=True, related_name="results", db_index=False)
    name = models.TextField()
    level = models.CharField(max_length=20, blank=True)  # a bot has a level and no guest
    score = models.IntegerField()
    won = models.BooleanField()
    finished_by_bot = models.BooleanField(default=False, db_default=False)  # its player left, so hasn't won
    finished_at = models.DateTimeField()  # the game's, repeated so that one index lists a guest's games
    # These two are null until `play.judging` has reviewed it. Without a judge, `lost` stays so.
    decisions = models.PositiveIntegerField(null=True)
    lost = models.FloatField(null=True)  # the points that those decisions gave away
    due_at = models.FloatField(default=0, db_default=0)  # until then, a process has claimed that work

    class Meta:
        indexes = [models.Index(fields=["guest", "finished_at"], name="games_of_a_guest")]


class Room(models.Model):
    """One row holds the whole table, so that one conditional update changes it or doesn't."""

    code = models.CharField(primary_key=True, max_length=5)
    version = models.PositiveIntegerField()
    table = models.JSONField()
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="rooms")
    due_at = models.FloatField(null=True, db_index=True, help_text="The next deadline, in Unix time.")
    changed_at = models.FloatField()
    gathering_for = models.SlugField(null=True, unique=True, help_text="See `Policy.queue`.")
    # These two repeat what the table says, for queries.
    over_days = models.BooleanField(default=False, db_default=False)
    waits_for = models.BigIntegerField(null=True)  # the guest whose turn it is, at a table that waits


class Sitting(models.Model):
    """An index of who has a seat where. The seats themselves are in `Room.table`."""

    pk = models.CompositePrimaryKey("room", "guest")
    room = models.ForeignKey(Room, models.CASCADE, db_index=False)
    guest = models.ForeignKey(User, models.CASCADE, db_index=False)
    matched_for = models.SlugField(null=True, db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guest", "matched_for"], name="one_quick_match")]


class Presence(models.Model):
    """A sign that a guest is at a room: an open socket, or a recent request for its page."""

    LASTS = 60  # seconds

    room = models.ForeignKey(Room, models.CASCADE, db_index=False)
    guest = models.ForeignKey(User, models.CASCADE)
    socket = models.CharField(max_length=32, blank=True)
    process = models.CharField(max_length=32, blank=True)
    until = models.FloatField(db_index=True)
    reading = models.BooleanField(default=False, db_default=False)  # the page is about the last game

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "guest", "socket"], name="one_presence")]


class Receipt(models.Model):
    """The last thing that a page's form asked for, and its answer: see `play.common.receipts`."""

    page = models.CharField(primary_key=True, max_length=64)
    asked = models.CharField(max_length=64)
    answer = models.TextField()
    at = models.DateTimeField(default=timezone.now)


class TrialWrite(models.Model):
    """What the site writes to find out whether it can: see `play.common.outage`."""

    second = models.BigIntegerField()  # Unix time
    filler = models.BinaryField()
