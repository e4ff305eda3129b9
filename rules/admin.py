"""Editing, in Django's admin."""

import re
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import ModelForm
from django.forms.widgets import Script
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from simple_history.admin import SimpleHistoryAdmin

from play.runtime.receipts import once
from play.words import translate
from rules import forms
from rules.editing.differences import texts
from rules.editing.site import slow, submission
from rules.models import Faq, Notice, Page, Picture, Product
from rules.views.pages import page_context

SCRIPTS = ("vendor/markdown-toolbar-element-2.2.3/index.js", "js/unsaved.js", "js/editor.js")

admin.site.site_header = admin.site.site_title = "Tens Table"
admin.site.index_title = _("What would you like to change?")
admin.site.login_template = "admin/rules/login.html"
admin.site.enable_nav_sidebar = False  # the editor and its preview need the width


def numeric_ids(*ids: str) -> tuple[str, ...]:
    """The history pages take any text for an id, and fail on it."""
    if not all(re.fullmatch("[0-9]{1,18}", each) for each in ids):
        raise Http404
    return ids


class ContentAdmin(SimpleHistoryAdmin):  # type: ignore[misc]
    list_editable = ("order",)
    list_filter: tuple[str, ...] = ("published",)
    object_history_list_template = "admin/rules/history.html"

    class Media:
        css = {"all": ["css/admin.css"]}
        js = [Script(name, type="module") for name in SCRIPTS]

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        if request.method == "POST" and obj:  # so that two saves can't both pass the version check
            list(self.model.objects.select_for_update().filter(pk=obj.pk))
        return super().get_form(request, obj, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        return super().history_view(request, *numeric_ids(object_id), extra_context)

    def history_form_view(self, request: HttpRequest, *ids: str) -> Any:
        with transaction.atomic():
            return super().history_form_view(request, *numeric_ids(*ids))

    def set_history_delta_changes(self, request: HttpRequest, historical_records: Any) -> None:
        for record in historical_records:
            earlier = record.prev_record
            record.changes = texts(vars(earlier), vars(record)) if earlier else []


@admin.register(Page)
class PageAdmin(ContentAdmin):
    form = forms.PageForm
    list_display = ("title", "path", "menu_label", "order", "published", "edited_at")
    list_filter = ("published", "game")
    search_fields = ("title", "body")

    def get_urls(self) -> Any:
        return [
            path("preview/", self.admin_site.admin_view(self.preview), name="preview"),
            *super().get_urls(),
        ]

    @slow
    def preview(self, request: HttpRequest) -> HttpResponse:
        """The page that a reader would get, for a page's form or an FAQ's."""
        draft = forms.PreviewForm(request.POST).page()
        return render(request, "rules/page.html", {**page_context(request, draft), "previewing": True})


@admin.register(Faq)
class FaqAdmin(ContentAdmin):
    form = forms.FaqForm
    list_display = ("question", "game", "order", "published", "edited_at")
    search_fields = ("question", "body")


@admin.register(Notice)
class NoticeAdmin(ContentAdmin):
    form = forms.NoticeForm
    list_display = ("name", "order", "published", "edited_at")


@admin.register(Product)
class ProductAdmin(NoticeAdmin):
    form = forms.ProductForm  # type: ignore[assignment]


@admin.register(Picture)
class PictureAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("alt", "thumbnail", "markdown")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form, fields = (ModelForm, ["alt"]) if obj else (forms.PictureForm, ["upload", "alt"])
        return super().get_form(request, obj, change, form=form, fields=fields)

    def get_urls(self) -> Any:
        return [path("upload/", self.admin_site.admin_view(self.upload), name="upload"), *super().get_urls()]

    @slow
    def upload(self, request: HttpRequest) -> HttpResponse:
        """For the toolbar's Picture button."""
        if not self.has_add_permission(request):
            raise PermissionDenied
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
