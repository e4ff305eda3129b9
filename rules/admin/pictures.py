"""Pictures in the admin, and the upload behind the editor's Picture button."""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from play.common.receipts import once
from play.words import translate
from rules import forms
from rules.admin.content import KeptWhileUsed
from rules.editing import pictures
from rules.editing.site import acting_once, slow, submission
from rules.models import Faq, Notice, Page, Picture, SiteSettings, Translation


def redraw_ahead(request: Any, longest_side: int = pictures.LONGEST_SIDE) -> None:
    """The admin validates a form in a transaction, which on SQLite holds up every table."""
    if upload := request.FILES.get("upload"):
        try:
            upload.redrawn = pictures.redraw(upload, longest_side)
        except ValidationError as refusal:
            upload.redrawn = refusal


@admin.register(Picture)
class PictureAdmin(KeptWhileUsed):
    list_display = ("alt", "thumbnail", "markdown")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form, fields = (ModelForm, ["alt"]) if obj else (forms.PictureForm, ["upload", "alt"])
        return super().get_form(request, obj, change, form=form, fields=fields)

    @slow
    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if self.has_add_permission(request):
            redraw_ahead(request)
        return acting_once(super().add_view)(request, form_url, extra_context)

    def users_of(self, record: Picture) -> Iterator[Any]:
        name = record.file.name
        for drafted in (Page, Translation):
            yield from drafted.objects.filter(
                Q(body__contains=name) | Q(sources__contains=name) | Q(draft__changes__icontains=name)
            )
        for model in (Faq, SiteSettings):
            yield from model.objects.filter(body__contains=name)
        yield from Notice.objects.filter(picture=name)

    def get_urls(self) -> Any:
        return [path("upload/", self.admin_site.admin_view(self.upload), name="upload"), *super().get_urls()]

    @slow
    def upload(self, request: HttpRequest) -> HttpResponse:
        """For the toolbar's Picture button."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        redraw_ahead(request)
        form = forms.PictureForm(request.POST, request.FILES)
        if form.is_valid():
            return JsonResponse({"markdown": once(submission(request), lambda: self.markdown(form.save()))})
        errors = (
            f"{form[name].label}: {translate(str(messages[0]))}" for name, messages in form.errors.items()
        )
        return JsonResponse({"error": " ".join(errors)}, status=400)

    def thumbnail(self, picture: Picture) -> str:
        return format_html('<img src="/uploads/{}" alt="" height="60">', picture.file.name)

    @admin.display(description=_("To show it, paste this"))
    def markdown(self, picture: Picture) -> str:
        alt = re.sub(r"([\\\[\]`*_])", r"\\\1", picture.alt)
        return f"![{alt}](/uploads/{picture.file.name})"
