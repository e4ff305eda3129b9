"""Notices in the admin: a form that takes a picture, and each one's views and clicks."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import CharField, OuterRef, Subquery, Sum
from django.db.models.functions import Cast, Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from rules.admin.content import ContentAdmin
from rules.admin.pictures import redraw_ahead
from rules.admin.reports import totals
from rules.editing import pictures
from rules.editing.site import acting_once, admin_page, slow
from rules.forms import NoticeForm, PictureField, PictureForm, is_from_history
from rules.models import DailyCount, Notice, Picture
from rules.reading import counts

VIEW, CLICK = DailyCount.Kind.NOTICE_VIEW, DailyCount.Kind.NOTICE_CLICK
LONGEST_SIDE = 320  # pixels, which is sharp on any screen at the size that a notice draws it
FIELDS = ("name", "body", "link", "picture", "upload", "published", "version")


class UploadingForm(NoticeForm):
    upload = PictureField(
        label=_("Or a new picture"), help_text=PictureForm.base_fields["upload"].help_text, required=False
    )

    def save(self, commit: bool = True) -> Any:
        if self.cleaned_data["upload"]:
            name, content = self.cleaned_data["upload"]
            pictures.keep(name, content)
            Picture.objects.get_or_create(file=name, defaults={"alt": self.instance.name})
            self.instance.picture = name
        return super().save(commit)


def total_of(kind: DailyCount.Kind) -> Coalesce:
    rows = DailyCount.objects.filter(kind=kind, subject=Cast(OuterRef("pk"), CharField()))
    return Coalesce(Subquery(rows.values("subject").annotate(total=Sum("count")).values("total")), 0)


@admin.register(Notice)
class NoticeAdmin(ContentAdmin):
    form = UploadingForm
    change_form_template = "admin/rules/notice.html"
    list_display = ("name", "views", "clicks", "published", "edited_at")
    list_editable = ()  # their turns are in no order

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(views=total_of(VIEW), clicks=total_of(CLICK))

    @admin.display(description=_("Views"), ordering="views")
    def views(self, notice: Any) -> str:
        return link_to_counts(notice, notice.views)

    @admin.display(description=_("Clicks"), ordering="clicks")
    def clicks(self, notice: Any) -> str:
        return link_to_counts(notice, notice.clicks)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.method == "GET":  # a POST is in a transaction, which could be rolled back
            counts.save()
        return super().changelist_view(request, extra_context)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        can_upload = self.has_change_permission(request) and not is_from_history(obj)
        return [name for name in FIELDS if can_upload or name != "upload"]

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        if "upload" not in self.get_fields(request, obj):
            kwargs["form"] = NoticeForm
        return super().get_form(request, obj, **kwargs)

    @slow
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        redraw_ahead(request, LONGEST_SIDE)
        return acting_once(super().add_view)(request, *args, **kwargs)

    @slow
    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        redraw_ahead(request, LONGEST_SIDE)
        return acting_once(super().change_view)(request, *args, **kwargs)

    def get_urls(self) -> Any:
        view = self.admin_site.admin_view(self.counts_view)
        return [path("<int:notice_id>/counts/", view, name="rules_notice_counts"), *super().get_urls()]

    def counts_view(self, request: HttpRequest, notice_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        notice = get_object_or_404(Notice, pk=notice_id)
        counts.save()
        rows = DailyCount.objects.filter(subject=str(notice_id))
        views, clicks = (totals(rows.filter(kind=kind), "day") for kind in (VIEW, CLICK))
        context = {
            "title": _("Views and clicks"),
            "opts": self.opts,
            "notice": notice,
            "days": [(day, views[day], clicks[day]) for day in sorted(views + clicks, reverse=True)],
            "views": views.total(),
            "clicks": clicks.total(),
            "most_views": max(views.values(), default=1),
        }
        return admin_page(request, "notice-counts", **context)


def link_to_counts(notice: Notice, figure: int) -> str:
    return format_html('<a href="{}">{}</a>', reverse("admin:rules_notice_counts", args=[notice.pk]), figure)
