"""What is stored for notifications. It is all in the database, so backups carry it."""

from django.contrib.sessions.models import Session
from django.db import models

from play.models import User


class SigningKey(models.Model):
    """The site's one key, by which push services know it."""

    pem = models.TextField()

    class Meta:
        app_label = "play"


class Subscription(models.Model):
    """Where one browser is notified. It ends with that browser's session."""

    session = models.OneToOneField(Session, models.CASCADE)
    guest = models.ForeignKey(User, models.CASCADE)
    sign_in = models.CharField(max_length=128)  # the session's hash, which signing out other devices outdates
    site_url = models.TextField()  # so that a copy of the site, restored elsewhere, tells nobody
    endpoint = models.TextField()
    keys = models.JSONField()
    language = models.CharField(max_length=20)
    not_before = models.FloatField(default=0)  # as its service last asked

    class Meta:
        app_label = "play"


class Notification(models.Model):
    """One that is still to be sent."""

    subscription = models.ForeignKey(Subscription, models.CASCADE)
    address = models.CharField(max_length=100)  # that it opens. It replaces any other that opens the same
    text = models.TextField()
    due_at = models.FloatField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        app_label = "play"
