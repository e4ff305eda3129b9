"""The site's content. Only Markdown is stored, so pages always show what today's engine makes of it."""

from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from play.catalog import CATALOG
from play.common import languages
from rules.directives.sheet import Chosen
from rules.markup import markdown

if TYPE_CHECKING:
    from rules.models.translations import Translation

C = TypeVar("C", bound="Content")
LONGEST_TEXT = 60_000  # characters


def games() -> dict[str, str]:
    """The title of each game that a page can be about."""
    playable = {slug: entry.title for slug, entry in CATALOG.items()}
    return playable | dict(RulesOnlyGame.objects.values_list("key", "title"))


class ContentQuerySet(models.QuerySet[C]):
    def published(self) -> Self:
        return self.filter(published=True)


class Editable(models.Model):
    """Anything that editors can change. Each has a history, and is exported as a file."""

    key = models.CharField(max_length=120, unique=True, editable=False)  # its file's name, kept for life
    edited_at = models.DateTimeField(_("edited at"), auto_now=True)
    history = HistoricalRecords(inherit=True)

    TRANSLATED: ClassVar[tuple[str, ...]] = ()  # the fields that hold words for readers
    # These three are set on the copy that `translated` makes.
    translation: "Translation | None" = None
    untranslated = is_behind = False

    class Meta:
        abstract = True
        ordering = ["key"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key or self.new_key()
        super().save(*args, **kwargs)

    def new_key(self) -> str:
        return f"{slugify(str(self))[:60] or 'untitled'}-{uuid4().hex[:6]}"

    def words(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.TRANSLATED}

    def translation_key(self, language: str) -> str:
        kind = next(kind for kind, model in TRANSLATABLE.items() if isinstance(self, model))
        return f"{language}/{kind}/{self.key}"

    def translated(self, translation: "Translation | None") -> Self:
        """A copy for readers of another language. What the translation leaves empty stays English."""
        record = copy(self)
        record.untranslated = not translation
        if translation:
            record.translation = translation = translation.following(self.words())
            record.is_behind = translation.english != self.words()
            vars(record).update({name: words for name, words in translation.words().items() if words})
        return record

    @property
    def lang(self) -> str:
        """The attribute for an element that holds its words."""
        return SafeString(' lang="en"') if self.untranslated else ""

    def render(self, text: str, anchors: bool, chosen: Chosen = ()) -> markdown.Rendered:
        """A translation follows the English text that it was made from."""
        if not self.translation:
            return markdown.render(text, anchors, text if self.untranslated else "", chosen)
        english = self.translation.english.get("body", "")
        return markdown.render(text, anchors, english, chosen, self.translation.anchors)


class Content(Editable):
    published = models.BooleanField(
        _("published"), default=False, help_text=_("Until then it is a draft, for editors only.")
    )
    order = models.PositiveSmallIntegerField(
        _("order"), default=100, help_text=_("Lower numbers come first.")
    )

    objects = ContentQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["order", "key"]


class Page(Content):
    class Layout(models.TextChoices):
        ARTICLE = "article", _("Article")
        RULES = "rules", _("Article with the game's facts and questions")
        QUESTIONS = "questions", _("Article with every question")
        SHEET = "sheet", _("Print sheet")
        PAD = "pad", _("Score pad")

    title = models.CharField(_("title"), max_length=100)
    path = models.CharField(
        _("address"), max_length=100, unique=True, help_text=_("Such as underten/how-to-play")
    )
    description = models.CharField(
        _("description"), max_length=300, help_text=_("Opens the page, and shows in search results.")
    )
    body = models.TextField(_("text"), max_length=LONGEST_TEXT, blank=True)
    game = models.CharField(_("game"), max_length=30, blank=True)
    layout = models.CharField(_("layout"), max_length=20, choices=Layout, default=Layout.ARTICLE)
    menu_label = models.CharField(
        _("menu label"), max_length=30, blank=True, help_text=_("Leave empty to stay out of menus.")
    )
    keywords = models.CharField(
        _("keywords"), max_length=300, blank=True, help_text=_("Other words to find it by.")
    )
    sources = models.TextField(
        _("sources"),
        max_length=5000,
        blank=True,
        help_text=_("One to a line, such as [Title](https://example.org). They are listed under the page."),
    )
    changed_on = models.DateField(default=timezone.localdate, editable=False)  # when its words last did

    WORDS = ("title", "description", "body", "sources")
    TRANSLATED = (*WORDS, "menu_label", "keywords")

    class Meta(Content.Meta):
        verbose_name = _("page")
        verbose_name_plural = _("pages")

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        before = Page.objects.filter(pk=self.pk).first()
        if before:
            same = all(getattr(before, name) == getattr(self, name) for name in self.WORDS)
            self.changed_on = before.changed_on if same else timezone.localdate()
        super().save(*args, **kwargs)
        if before and before.path != self.path:
            # Readers never saw an unpublished page at its address, so it takes no other page's redirect.
            keep = (
                OldAddress.objects.update_or_create if before.published else OldAddress.objects.get_or_create
            )
            keep(path=before.path, defaults={"page": self})

    def get_absolute_url(self) -> str:
        return f"{languages.prefix(languages.current())}/{self.path}/"

    @property
    def rendered(self) -> markdown.Rendered:
        return self.render(self.body, anchors=True)

    @property
    def rendered_sources(self) -> markdown.Rendered:
        lines = filter(None, (line.strip().removeprefix("- ") for line in self.sources.splitlines()))
        text = "\n".join(f"- {line}" for line in lines)
        in_english = self.untranslated or (self.translation and not self.translation.sources)
        return markdown.render(text, anchors=False, english=text if in_english else "")

    def translated(self, translation: "Translation | None") -> Self:
        page = super().translated(translation)
        page.menu_label = self.menu_label and page.menu_label  # the English decides what is in the menus
        return page


class OldAddress(models.Model):
    """Points at a page and not at its next address, so that redirects never chain or loop.

    It outlives a deleted page, which may be restored.
    """

    path = models.CharField(max_length=100, primary_key=True)
    page = models.ForeignKey(Page, models.DO_NOTHING, related_name="old_addresses", db_constraint=False)

    def __str__(self) -> str:
        return self.path


class Faq(Content):
    question = models.CharField(_("question"), max_length=200)
    body = models.TextField(_("answer"), max_length=LONGEST_TEXT)
    game = models.CharField(_("game"), max_length=30, blank=True, help_text=_("Empty means every game."))

    TRANSLATED = ("question", "body")

    class Meta(Content.Meta):
        verbose_name = _("FAQ")
        verbose_name_plural = _("FAQs")

    def __str__(self) -> str:
        return self.question

    @property
    def anchor(self) -> str:
        return f"faq-{slugify(self.key)}"

    @property
    def rendered(self) -> markdown.Rendered:
        return self.render(self.body, anchors=False)


class Advert(Content):
    name = models.CharField(_("name"), max_length=60)
    body = models.TextField(_("text"), max_length=160, help_text=_("Plain text, of 160 characters at most."))
    link = models.URLField(max_length=500)

    TRANSLATED = ("name", "body")

    class Meta(Content.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Notice(Advert):
    """Those that are published take turns between games."""

    # The name of a Picture's file, as in a text. Unlike its id, that is the same on any site.
    picture = models.CharField(_("picture"), max_length=100, blank=True, default="", db_default="")

    class Meta(Advert.Meta):
        verbose_name = _("sponsor notice")
        verbose_name_plural = _("sponsor notices")


class Product(Advert):
    pages = models.ManyToManyField(Page, related_name="products", blank=True)
    # A copy of `pages` for the history, which keeps only a row's own columns. Null in older versions.
    page_keys = models.JSONField(null=True, editable=False)

    class Meta(Advert.Meta):
        verbose_name = _("recommended product")
        verbose_name_plural = _("recommended products")


class RulesOnlyGame(Editable):
    """A game that has pages here, and no table. Its key is what its pages and FAQs hold as their game."""

    title = models.CharField(_("name"), max_length=40, unique=True)
    body = models.TextField(_("in a sentence"), max_length=200)
    players = models.CharField(_("players"), max_length=20, help_text=_("Such as 2–4"))
    duration = models.CharField(_("time"), max_length=30, help_text=_("Such as 20 min"))
    equipment = models.CharField(_("you need"), max_length=40, blank=True, help_text=_("Such as 52 cards"))

    TRANSLATED = ("title", "body", "players", "duration", "equipment")

    class Meta:
        ordering = ["title"]
        verbose_name = _("game without a table")
        verbose_name_plural = _("games without a table")

    def __str__(self) -> str:
        return self.title

    def new_key(self) -> str:
        """Never that of a deleted game, whose translations and place in Deleted it would take."""
        key = slugify(self.title)[:22]
        is_free = key and key not in games() and not RulesOnlyGame.history.filter(key=key).exists()
        return key if is_free else f"{key or 'game'}-{uuid4().hex[:6]}"

    @property
    def slug(self) -> str:
        return self.key

    @property
    def pitch(self) -> str:
        return self.body


class Synonyms(Editable):
    name = models.CharField(_("name"), max_length=60, help_text=_("For editors only."))
    body = models.TextField(
        _("words"),
        max_length=LONGEST_TEXT,
        help_text=_("On each line, words that search should take as the same, such as: throw, discard, toss"),
    )

    class Meta(Editable.Meta):
        verbose_name = _("list of synonyms")
        verbose_name_plural = _("lists of synonyms")

    def __str__(self) -> str:
        return self.name


class SiteSettings(Editable):
    """One row at most. Empty texts stand for the usual ones, which are translated."""

    KEY = "site"
    TRANSLATED = ("name", "headline", "body")

    name = models.CharField(_("site’s name"), max_length=40, default="Tens Table")
    headline = models.CharField(
        _("home page’s headline"), max_length=80, blank=True, help_text=_("Leave empty for the usual one.")
    )
    body = models.TextField(
        _("home page’s text"), max_length=600, blank=True, help_text=_("Leave empty for the usual one.")
    )
    contact = models.EmailField(_("contact address"), blank=True, help_text=_("Shown at the foot of pages."))

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.name

    def new_key(self) -> str:
        return self.KEY

    @property
    def rendered(self) -> markdown.Rendered:
        return self.render(self.body, anchors=False)


# By the name of their folder, in an export and in a translation's key.
TRANSLATABLE: dict[str, Any] = {
    "pages": Page,
    "faqs": Faq,
    "games": RulesOnlyGame,
    "settings": SiteSettings,
    "notices": Notice,
    "products": Product,
}


class Picture(models.Model):
    file = models.FileField(unique=True)
    alt = models.CharField(
        _("description"), max_length=200, help_text=_("For those who can't see the picture.")
    )

    class Meta:
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")

    def __str__(self) -> str:
        return self.alt
