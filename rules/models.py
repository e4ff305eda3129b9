"""The site's content. Only Markdown is stored, so pages always show what today's engine makes of it."""

from typing import Any, Self, TypeVar
from uuid import uuid4

from django.db import models
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from play.catalog import CATALOG
from rules.markup import markdown

C = TypeVar("C", bound="Content")
LONGEST_TEXT = 60_000  # characters


def games() -> dict[str, str]:
    return {slug: entry.title for slug, entry in CATALOG.items()}


class ContentQuerySet(models.QuerySet[C]):
    def published(self) -> Self:
        return self.filter(published=True)


class Content(models.Model):
    key = models.CharField(max_length=120, unique=True, editable=False)  # its file's name, kept for life
    published = models.BooleanField(default=False, help_text=_("Until then it is a draft, for editors only."))
    order = models.PositiveSmallIntegerField(default=100, help_text=_("Lower numbers come first."))
    edited_at = models.DateTimeField(auto_now=True)
    history = HistoricalRecords(inherit=True)

    objects = ContentQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["order", "key"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key or f"{slugify(str(self))[:60] or 'untitled'}-{uuid4().hex[:6]}"
        super().save(*args, **kwargs)


class Page(Content):
    class Layout(models.TextChoices):
        ARTICLE = "article", _("Article")
        RULES = "rules", _("Article with the game's facts and questions")
        QUESTIONS = "questions", _("Article with every question")
        SHEET = "sheet", _("Print sheet")
        PAD = "pad", _("Score pad")

    title = models.CharField(max_length=100)
    path = models.CharField(
        _("address"), max_length=100, unique=True, help_text=_("Such as underten/how-to-play")
    )
    description = models.CharField(
        max_length=300, help_text=_("Opens the page, and shows in search results.")
    )
    body = models.TextField(_("text"), max_length=LONGEST_TEXT, blank=True)
    game = models.CharField(max_length=30, choices=games, blank=True)
    layout = models.CharField(max_length=20, choices=Layout, default=Layout.ARTICLE)
    menu_label = models.CharField(max_length=30, blank=True, help_text=_("Leave empty to stay out of menus."))
    keywords = models.CharField(max_length=300, blank=True, help_text=_("Other words to find it by."))

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        before = Page.objects.filter(pk=self.pk).values_list("path", flat=True).first()
        super().save(*args, **kwargs)
        if before and before != self.path:
            OldAddress.objects.update_or_create(path=before, defaults={"page": self})

    def get_absolute_url(self) -> str:
        return f"/{self.path}/"

    @property
    def rendered(self) -> markdown.Rendered:
        return markdown.render(self.body)


class OldAddress(models.Model):
    """Points at a page and not at its next address, so that redirects never chain or loop."""

    path = models.CharField(max_length=100, primary_key=True)
    page = models.ForeignKey(Page, models.CASCADE, related_name="old_addresses")

    def __str__(self) -> str:
        return self.path


class Faq(Content):
    question = models.CharField(max_length=200)
    body = models.TextField(_("answer"), max_length=LONGEST_TEXT)
    game = models.CharField(max_length=30, choices=games, blank=True, help_text=_("Empty means every game."))

    class Meta(Content.Meta):
        verbose_name = _("FAQ")

    def __str__(self) -> str:
        return self.question

    @property
    def anchor(self) -> str:
        return f"faq-{slugify(self.key)}"

    @property
    def rendered(self) -> markdown.Rendered:
        return markdown.render(self.body, anchors=False)


class Advert(Content):
    name = models.CharField(max_length=60)
    body = models.TextField(_("text"), max_length=160, help_text=_("Plain text, of 160 characters at most."))
    link = models.URLField(max_length=500)

    class Meta(Content.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Notice(Advert):
    """The first one that is published shows between games."""

    class Meta(Advert.Meta):
        verbose_name = _("sponsor notice")


class Product(Advert):
    pages = models.ManyToManyField(Page, related_name="products", blank=True)

    class Meta(Advert.Meta):
        verbose_name = _("recommended product")


class Picture(models.Model):
    file = models.FileField(unique=True)
    alt = models.CharField(
        _("description"), max_length=200, help_text=_("For those who can't see the picture.")
    )

    def __str__(self) -> str:
        return self.alt


class Shipped(models.Model):
    """When a shipped file was last loaded. It tells an untouched record from an edited or deleted one."""

    name = models.CharField(max_length=140, primary_key=True)
    loaded_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Edition(models.Model):
    """One row, whose stamp changes with any content. Every process checks its cached pages against it."""

    stamp = models.UUIDField()

    def __str__(self) -> str:
        return str(self.stamp)
