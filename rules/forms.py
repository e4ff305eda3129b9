"""What content must be like, whether it comes from the admin or from a file."""

import re
from collections.abc import Mapping
from copy import copy
from functools import cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy

from play.catalog import CATALOG
from play.words import _
from play.words.joining import listed
from rules import addresses
from rules.directives.block import SAMPLES
from rules.editing import pictures
from rules.editing.differences import texts
from rules.markup import anchors, markdown
from rules.models import (
    LONGEST_TEXT,
    TRANSLATABLE,
    Editable,
    Faq,
    Notice,
    Page,
    Picture,
    Product,
    RulesOnlyGame,
    SiteSettings,
    Synonyms,
    Translation,
    games,
)
from rules.pads import PADS


class MarkdownEditor(forms.Textarea):
    template_name = "admin/rules/editor.html"
    needs_multipart_form = True  # URL-encoding would triple the size of Chinese text

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["widget"]["samples"] = {name: f"```{name}\n{lines}\n```" for name, lines in SAMPLES.items()}
        context["widget"]["pictures"] = {"most": pictures.MOST_BYTES, "refusal": pictures.TOO_MANY_BYTES}
        # A browser would cut a longer paste short, and say nothing.
        context["widget"]["attrs"]["data-longest"] = context["widget"]["attrs"].pop("maxlength", False)
        return context


def is_from_history(record: Editable) -> bool:
    """Whether it is an earlier version, which an editor may revert to."""
    return hasattr(record, "_history")


def missing_from(fields: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each field of an earlier version that needs something deleted since, and what to tell the editor."""
    used = [
        (name, each[0])
        for name in ("body", "sources")
        for each in markdown.UPLOAD.finditer(fields.get(name, ""))
    ]
    if fields.get("picture"):
        used.append(("picture", f"/uploads/{fields['picture']}"))
    problems: list[tuple[str, str]] = [
        (name, _("The picture %(address)s has been deleted. Take it out, or add it again.", address=address))
        for name, address in dict.fromkeys(used)
        if not Picture.objects.filter(file=address.removeprefix("/uploads/")).exists()
    ]
    if fields.get("game") and fields["game"] not in games():
        problems.append(("game", _("Its game has been deleted. Restore that, or choose another.")))
    return problems


class ContentForm(forms.ModelForm):  # type: ignore[type-arg]
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.data: Any = copy(self.data)
        for name in {"body", "sources"} & self.data.keys():
            # A browser sends a line's end as two characters, but counts it as one towards the limit.
            self.data[name] = re.sub(r"\r\n?", "\n", self.data[name])
        self.stored: Editable | None = type(self.instance).objects.filter(pk=self.instance.pk).first()
        self.initial["version"] = self.stored.edited_at.isoformat() if self.stored else ""
        if self.stored and is_from_history(self.instance) and "published" in self.fields:
            self.initial["published"] = vars(self.stored)["published"]  # Revert neither shows nor hides
        if "game" in self.fields:
            self.offer("game", games())

    def offer(self, name: str, added_by_editors: Mapping[str, str]) -> None:
        """Makes a text field a choice among records, which the model can't list."""
        choices, text = {"": "———", **added_by_editors}, self.fields[name]
        if is_from_history(self.instance):  # or a browser would choose none in place of a deleted one
            choices.setdefault(self.initial[name], self.initial[name])
        self.fields[name] = forms.ChoiceField(
            choices=choices, required=False, label=text.label, help_text=text.help_text
        )

    def clean(self) -> None:
        super().clean()
        if is_from_history(self.instance):
            for name, problem in missing_from(self.cleaned_data):
                self.add_error(name, problem)
        if self.stored and self.cleaned_data.get("version") != self.initial["version"]:
            # The form comes back with the new version, so that a second save goes through.
            self.data["version"] = self.initial["version"]
            context = {"theirs": self.stored, "changes": texts(vars(self.stored), self.cleaned_data)}
            raise ValidationError(render_to_string("admin/rules/conflict.html", context))


class MarkdownForm(ContentForm):
    def clean(self) -> None:
        if self.cleaned_data.get("published"):
            for problem in markdown.render(self.cleaned_data.get("body", "")).problems:
                self.add_error("body", _("%(problem)s Mend that, or save this as a draft.", problem=problem))
        super().clean()


class PageForm(MarkdownForm):
    class Meta:
        model = Page
        fields = (
            *("title", "description", "body", "sources", "published"),
            *("path", "game", "layout", "menu_label", "order", "keywords"),
        )
        widgets = {"body": MarkdownEditor, "sources": forms.Textarea({"rows": 3})}

    def clean_path(self) -> str:
        path = "-".join(str(self.cleaned_data["path"]).lower().split()).strip("/")
        if not re.fullmatch(r"[a-z0-9-]+(/[a-z0-9-]+)*", path):
            raise ValidationError(_("An address has only the letters a to z, digits, dashes and slashes."))
        if not addresses.is_free(path):
            raise ValidationError(_("The site itself uses that address. Choose another."))
        return path

    def clean(self) -> None:
        if self.cleaned_data.get("layout") == Page.Layout.PAD and self.cleaned_data.get("game") not in PADS:
            games = listed(CATALOG[slug].title for slug in PADS)
            self.add_error("layout", _("Only %(games)s have a score pad.", games=games))
        super().clean()


class FaqForm(MarkdownForm):
    class Meta:
        model = Faq
        fields = ("question", "body", "published", "game", "order")
        widgets = {"body": MarkdownEditor}


class NoticeForm(ContentForm):
    link = forms.URLField(max_length=500, assume_scheme="https")

    class Meta:
        model = Notice
        fields = ("name", "body", "link", "picture", "published", "order")
        widgets = {"body": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("picture", dict(Picture.objects.order_by("alt", "file").values_list("file", "alt")))


class ProductForm(ContentForm):
    link = forms.URLField(max_length=500, assume_scheme="https")
    pages = forms.ModelMultipleChoiceField(
        Page.objects.all(), to_field_name="key", widget=forms.CheckboxSelectMultiple, required=False
    )

    class Meta:
        model = Product
        fields = ("name", "body", "link", "pages", "published", "order")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_from_history(self.instance) and self.instance.page_keys is not None:
            self.initial["pages"] = list(Page.objects.filter(key__in=self.instance.page_keys))

    def save(self, commit: bool = True) -> Any:
        # A deleted page has no box to tick, and gets its products back if it is restored.
        deleted = set(self.instance.page_keys or ()) - set(Page.objects.values_list("key", flat=True))
        self.instance.page_keys = sorted(deleted | {page.key for page in self.cleaned_data["pages"]})
        return super().save(commit)


class RulesOnlyGameForm(ContentForm):
    class Meta:
        model = RulesOnlyGame
        fields = ("title", "body", "players", "duration", "equipment")
        widgets = {"body": forms.Textarea({"rows": 3})}

    def clean_title(self) -> str:
        title = str(self.cleaned_data["title"])
        if any(
            title.casefold() == each.casefold() for key, each in games().items() if key != self.instance.key
        ):
            raise ValidationError(_("The site already has a game of that name."))
        return title

    def clean(self) -> None:
        if self.instance.key in CATALOG or len(self.instance.key) > 30:  # only a file brings its own key
            raise ValidationError(_("A game’s file needs a name of its own, of 30 characters at most."))
        super().clean()


class SynonymsForm(ContentForm):
    class Meta:
        model = Synonyms
        fields = ("name", "body")

    def clean_body(self) -> str:
        text = re.sub("[，、;；\t]", ",", self.cleaned_data["body"])
        for number, line in enumerate(text.split("\n"), start=1):
            if len([word for word in line.split(",") if word.strip()]) == 1:
                raise ValidationError(
                    _("Line %(line)d needs two or more words, with commas between them.", line=number)
                )
        return text


class SiteSettingsForm(ContentForm):
    class Meta:
        model = SiteSettings
        fields = ("name", "headline", "body", "contact")
        widgets = {"body": forms.Textarea({"rows": 4})}

    def clean(self) -> None:
        for problem in markdown.render(self.cleaned_data.get("body", "")).problems:
            self.add_error("body", problem)
        if self.instance.key not in ("", SiteSettings.KEY):  # only a file brings its own key
            raise ValidationError(_("The site’s settings must be in a file named site.md."))
        super().clean()


class AnchorsField(forms.CharField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        """A file may leave them out."""
        return bool(data) and super().has_changed(initial, data)


class TranslationForm(MarkdownForm):
    """`translation_form` gives it the fields of one kind of content."""

    def clean(self) -> None:
        is_empty = self.cleaned_data.get("published") and self.cleaned_data.get("body") == ""
        if is_empty and self.instance.original and self.instance.original.body:
            self.add_error("body", self.fields["body"].error_messages["required"])
        if self.instance.kind == "pages" and "body" in self.cleaned_data:
            self.instance.anchors = self.cleaned_data["anchors"] = self.anchors_for(self.cleaned_data["body"])
        super().clean()

    def anchors_for(self, body: str) -> str:
        """Each heading keeps the one that it had, unless a file gives one for every heading."""
        sections = list(markdown.render(body).by_anchor.values())
        if (given := self.cleaned_data.get("anchors", "")) and len(given.split(",")) == len(sections):
            return str(given)
        before: Any = self.instance if is_from_history(self.instance) else self.stored
        if not before:
            return ""
        english = before.english.get("body", "")
        if body == before.body and before.original and english == before.original.body:
            return str(before.anchors)
        had = markdown.render(before.body, english=english, kept_anchors=before.anchors).by_anchor
        kept = ",".join(anchors.carry_over(had, sections))
        return ",".join(markdown.render(body, english=english, kept_anchors=kept).by_anchor)


# In this order, since pages name games, and products name pages.
KINDS: dict[str, Any] = {
    "settings": SiteSettingsForm,
    "synonyms": SynonymsForm,
    "games": RulesOnlyGameForm,
    "pages": PageForm,
    "faqs": FaqForm,
    "notices": NoticeForm,
    "products": ProductForm,
}


@cache
def translation_form(kind: str, base: type[TranslationForm] = TranslationForm) -> type[ContentForm]:
    """It reuses the fields of the English form, with their labels and limits."""
    words = {name: KINDS[kind].base_fields[name] for name in TRANSLATABLE[kind].TRANSLATED}
    if kind == "pages":
        words["anchors"] = AnchorsField(required=False, max_length=LONGEST_TEXT)
    meta = type("Meta", (), {"model": Translation, "fields": (*words, "checked", "published")})
    return type(base.__name__, (base,), {"Meta": meta, **words})


def form_for(record: Editable) -> type[ContentForm]:
    if isinstance(record, Translation):
        return translation_form(record.kind)
    form: type[ContentForm] = next(form for form in KINDS.values() if form.Meta.model is type(record))
    return form


class PictureField(forms.FileField):
    """Gives the name and content that `redraw_ahead`, which its view must call, made of the upload."""

    def clean(self, data: Any, initial: Any = None) -> Any:
        upload = super().clean(data, initial)
        if upload and isinstance(upload.redrawn, ValidationError):
            raise upload.redrawn
        return upload and upload.redrawn


class PictureForm(forms.ModelForm):  # type: ignore[type-arg]
    upload = PictureField(
        label=gettext_lazy("Picture"),
        help_text=gettext_lazy("JPEG, HEIC, PNG, GIF or WebP, of 30 MB at most."),
    )

    class Meta:
        model = Picture
        fields = ("upload", "alt")

    def save(self, commit: bool = True) -> Any:
        name, content = self.cleaned_data["upload"]
        pictures.keep(name, content)
        self.instance.file = name
        self.instance.pk = Picture.objects.filter(file=name).values_list("pk", flat=True).first()
        return super().save(commit)
