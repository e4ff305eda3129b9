"""Working on a page without readers seeing it, and publishing that work now or at a set time."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django import forms
from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from rules.forms import PageForm
from rules.models import Draft, Page

FIELDS = [name for name in PageForm.Meta.fields if name != "published"]


class Button(StrEnum):
    """Django's own Save buttons still work too. They save the form straight to the page."""

    SAVE_DRAFT = "_draft"
    SCHEDULE = "_schedule"
    TAKE_DOWN = "_take_down"
    PUBLISH = "publish"  # the value of `_save`, since it saves straight to the page as well

    @classmethod
    def pressed_in(cls, data: Mapping[str, Any]) -> "Button | None":
        return next((button for button in cls if button in (*data, data.get("_save"))), None)


DONE = {
    Button.SAVE_DRAFT: _("The draft is saved."),
    Button.SCHEDULE: _("The draft is saved, with its time to be published."),
    Button.TAKE_DOWN: _("The page is taken down. Only editors can see it."),
    Button.PUBLISH: _("The page is published."),
}


class DraftingForm(PageForm):
    """A page's form, which opens with its draft if it has one."""

    published = forms.BooleanField(widget=forms.HiddenInput, required=False)
    publish_at = forms.DateTimeField(
        required=False, widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.button, self.is_live = Button.pressed_in(self.data), self.instance.published
        self.draft = Draft.objects.filter(pk=self.instance.pk).first()
        if self.draft:
            self.stored = self.draft.applied()
            self.stored.edited_at = max(self.stored.edited_at, self.draft.edited_at)
            self.initial |= self.draft.changes
            self.initial |= {
                "version": self.stored.edited_at.isoformat(),
                "publish_at": self.draft.publish_at,
            }

    @property
    def is_drafting(self) -> bool:
        return self.button in (Button.SAVE_DRAFT, Button.SCHEDULE)

    @property
    def draft_state(self) -> str:
        return state(self.draft) if self.draft else ""

    def clean(self) -> None:
        time = self.cleaned_data.get("publish_at") if self.is_drafting else None
        if time and time <= timezone.now():
            self.add_error("publish_at", _("That time has passed. Choose a later one, or press Publish now."))
        elif time and time > timezone.now() + timedelta(days=3650):  # a slip in the year
            self.add_error("publish_at", _("Choose a time within ten years."))
        elif not time and self.button == Button.SCHEDULE and "publish_at" not in self.errors:
            self.add_error("publish_at", _("Choose a day and a time."))
        if self.button:  # what is to be published later must be fit for it now
            self.cleaned_data["published"] = self.button == Button.PUBLISH or bool(time)
        super().clean()

    def keep(self, editor: Any) -> None:
        self.instance.credit(editor)
        if not self.is_drafting:
            self.instance.save()
            Draft.objects.filter(page=self.instance).delete()
            return
        if not self.is_live:  # readers can't see the page itself, so that holds the text, with a history
            self.instance.published = False
            self.instance.save()
        save(self.instance, publish_at=self.cleaned_data["publish_at"], editor=editor)


def save(changed: Page, **fields: Any) -> None:
    """Keeps how a page differs from its stored self, as its draft."""
    stored = model_to_dict(Page.objects.get(pk=changed.pk), FIELDS)
    changes = {name: value for name, value in model_to_dict(changed, FIELDS).items() if value != stored[name]}
    Draft.objects.update_or_create(page_id=changed.pk, defaults={"changes": changes, "problem": "", **fields})


def state(draft: Draft) -> str:
    if draft.problem:
        return _("Not published at its time. %(problem)s") % {"problem": draft.problem}
    if draft.publish_at:
        return _("To be published on %(time)s") % {"time": on_the_clock(draft.publish_at)}
    return _("Saved on %(time)s") % {"time": on_the_clock(draft.edited_at)}


def on_the_clock(time: datetime) -> str:
    return date_format(timezone.localtime(time), "j M Y, H:i T")


def publish_due() -> None:
    """Every process runs this. The lock on the page lets only the first find the draft."""
    due = Draft.objects.filter(publish_at__lte=timezone.now())
    for page_id in list(Page.objects.filter(draft__in=due).values_list("pk", flat=True)):
        with transaction.atomic():
            page = Page.objects.select_for_update().filter(pk=page_id).first()
            if page and (draft := due.filter(page=page).first()):
                publish(draft)


def publish(draft: Draft) -> None:
    """It is checked again, since another page may have taken its address meanwhile."""
    form = PageForm(
        PageForm(instance=draft.page).initial | draft.changes | {"published": True}, instance=draft.page
    )
    if form.is_valid():
        draft.page.credit(draft.editor)
        form.save()
        draft.delete()
    else:
        draft.publish_at, draft.problem = None, " ".join(str(errors[0]) for errors in form.errors.values())
        draft.save()
