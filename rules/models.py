"""The site's content."""

from typing import Any

from django.db import models

from rules import markup


class Page(models.Model):
    path = models.CharField("address", max_length=100, unique=True, help_text="Such as underten/how-to-play")
    title = models.CharField(max_length=100)
    description = models.CharField(max_length=300)
    body = models.TextField(help_text="Markdown.")
    html = models.TextField(editable=False)

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.html = markup.render(self.body)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/{self.path}/"

    def clean(self) -> None:
        markup.render(self.body)
