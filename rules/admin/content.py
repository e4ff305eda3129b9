"""What all content has in the admin: a history, and a way back from deletion."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import PositiveSmallIntegerField, Q
from django.forms.widgets import Script
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from simple_history.admin import SimpleHistoryAdmin

from play.words import translate
from rules import forms
from rules.editing import deleted, translations
from rules.editing.differences import texts
from rules.editing.site import admin_page
from rules.models import Faq, Page, Product, RulesOnlyGame, SiteSettings, Synonyms, games

SCRIPTS = (
    "vendor/markdown-toolbar-element-2.2.3/index.js",
    "js/rules/unsaved.js",
    "js/rules/editor.js",
    "js/rules/lengths.js",
)


def checked_id(text: str) -> str:
    """A query by an id that is not a number would raise an error."""
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Http404
    return text


class GameFilter(admin.SimpleListFilter):
    title, parameter_name = _("game"), "game__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(games().items())

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset if self.value() is None else queryset.filter(game=self.value())


class KeptWhileUsed(admin.ModelAdmin):  # type: ignore[type-arg]
    """Refuses to delete a record that a text refers to, as Django does for a protected foreign key."""

    def users_of(self, record: Any) -> Iterator[Any]:
        return iter(())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        links = {link_to_edit(user): None for record in objs for user in self.users_of(record)}
        return *found, [*protected, *links]


def link_to_edit(record: Any) -> str:
    address = reverse(f"admin:rules_{record._meta.model_name}_change", args=[record.pk])
    return format_html('{}: <a href="{}">{}</a>', capfirst(record._meta.verbose_name), address, record)


class EditableAdmin(SimpleHistoryAdmin):  # type: ignore[misc]
    change_list_template: Any = "admin/rules/list.html"
    object_history_list_template = "admin/rules/history.html"

    class Media:
        css = {"all": ["css/admin.css"]}
        js = [Script(name, type="module") for name in SCRIPTS]

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        if request.method == "POST" and obj:  # so that two saves can't both pass the version check
            list(self.model.objects.select_for_update().filter(pk=obj.pk))
        return super().get_form(request, obj, **kwargs)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        record = context.get("original")
        if record and record.TRANSLATED and request.user.has_perm("rules.change_translation"):
            ((_record, context["standings"]),) = translations.standings([record])
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        return super().history_view(request, checked_id(object_id), extra_context)

    def history_form_view(self, request: HttpRequest, *ids: str) -> Any:
        record_id, version_id = map(checked_id, ids)
        with transaction.atomic() if request.method == "POST" else nullcontext():
            if self.model.objects.filter(pk=record_id).exists():
                return super().history_form_view(request, record_id, version_id)
        if not self.model.history.filter(id=record_id).exists():
            raise Http404
        messages.error(request, gettext("That has been deleted. Restore it first."))
        return redirect(f"admin:rules_{self.opts.model_name}_deleted")

    def set_history_delta_changes(self, request: HttpRequest, historical_records: Any) -> None:
        for record in historical_records:
            earlier = record.prev_record
            record.changes = texts(vars(earlier), vars(record)) if earlier else []

    def get_urls(self) -> Any:
        view, name = self.admin_site.admin_view(self.deleted_view), f"rules_{self.opts.model_name}_deleted"
        return [path("deleted/", view, name=name), *super().get_urls()]

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            record_id = checked_id(request.POST.get("restore", ""))
            try:
                record, said, warnings = deleted.restore(self.model, record_id)
            except ValidationError as error:
                messages.error(request, translate(error.args[0]))
                return redirect(request.path)
            messages.success(request, translate(said))
            for warning in warnings:
                messages.warning(request, translate(warning))
            return redirect(f"admin:rules_{self.opts.model_name}_change", record.pk)
        versions = deleted.last_versions(self.model)
        return admin_page(request, "deleted", title=_("Deleted"), opts=self.opts, versions=versions)


class ContentAdmin(EditableAdmin):
    list_editable: tuple[str, ...] = ("order",)
    list_filter: tuple[Any, ...] = ("published",)
    # So that saving the list changes only the numbers that this editor changed, and undoes nobody else's.
    formfield_overrides = {PositiveSmallIntegerField: {"show_hidden_initial": True}}


@admin.register(Faq)
class FaqAdmin(ContentAdmin):
    form = forms.FaqForm
    list_display = ("question", "game", "order", "published", "edited_at")
    search_fields = ("question", "body")


@admin.register(Product)
class ProductAdmin(ContentAdmin):
    form = forms.ProductForm
    list_display = ("name", "order", "published", "edited_at")


@admin.register(Synonyms)
class SynonymsAdmin(EditableAdmin):
    form = forms.SynonymsForm
    list_display = ("name", "edited_at")
    search_fields = ("body",)


@admin.register(RulesOnlyGame)
class RulesOnlyGameAdmin(KeptWhileUsed, EditableAdmin):
    form = forms.RulesOnlyGameForm
    list_display = ("title", "players", "duration", "edited_at")

    def users_of(self, record: RulesOnlyGame) -> Iterator[Any]:
        yield from Page.objects.filter(Q(game=record.key) | Q(draft__changes__game=record.key))
        yield from Faq.objects.filter(game=record.key)


@admin.register(SiteSettings)
class SiteSettingsAdmin(EditableAdmin):
    form = forms.SiteSettingsForm

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one record, so the list leads straight to its form."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        site, _made = SiteSettings.objects.get_or_create(key=SiteSettings.KEY)
        return redirect("admin:rules_sitesettings_change", site.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
