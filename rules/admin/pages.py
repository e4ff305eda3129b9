"""Pages in the admin: their drafts, their preview, and the buttons that publish them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import forms
from rules.admin.content import ContentAdmin, GameFilter, numeric_ids
from rules.editing import drafts
from rules.editing.differences import texts
from rules.editing.site import slow
from rules.models import Draft, Page
from rules.views.pages import page_context


@admin.register(Page)
class PageAdmin(ContentAdmin):
    form = drafts.DraftingForm
    change_form_template = "admin/rules/page.html"
    list_display = ("title", "path", "menu_label", "order", "published", "draft_state", "edited_at")
    list_filter = ("published", GameFilter)
    list_select_related = ("draft",)
    search_fields = ("title", "body")

    @admin.display(description=_("Draft"), ordering="draft__edited_at")
    def draft_state(self, page: Page) -> str:
        return drafts.state(page.draft) if hasattr(page, "draft") else ""

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        if forms.is_from_history(obj):  # reverting changes the page, and leaves its draft alone
            kwargs["form"] = forms.PageForm
        return super().get_form(request, obj, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in super().get_fields(request, obj) if name != "publish_at"]  # it has a button

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        if isinstance(form, drafts.DraftingForm):
            form.keep(request.user)
        else:
            super().save_model(request, obj, form, change)

    def response_change(self, request: HttpRequest, obj: Page) -> Any:
        return self.back_to_the_form(request, obj) or super().response_change(request, obj)

    def response_add(self, request: HttpRequest, obj: Page, post_url_continue: Any = None) -> Any:
        return self.back_to_the_form(request, obj) or super().response_add(request, obj, post_url_continue)

    def back_to_the_form(self, request: HttpRequest, page: Page) -> HttpResponse | None:
        """After one of our own buttons."""
        if not (button := drafts.Button.pressed_in(request.POST)):
            return None
        messages.success(request, str(drafts.DONE[button]))
        return redirect("admin:rules_page_change", page.pk)

    def get_urls(self) -> Any:
        return [
            path("preview/", self.admin_site.admin_view(self.preview), name="preview"),
            path("<page_id>/discard/", self.admin_site.admin_view(self.discard), name="discard"),
            *super().get_urls(),
        ]

    @slow
    def preview(self, request: HttpRequest) -> HttpResponse:
        """The page that a reader would get, for a page's form or an FAQ's."""
        draft = forms.PreviewForm(request.POST).page()
        return render(request, "rules/page.html", {**page_context(request, draft), "previewing": True})

    def discard(self, request: HttpRequest, page_id: str) -> HttpResponse:
        """It can't be undone, so it asks first, and again if the draft has changed since it asked."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        page = get_object_or_404(Page, pk=numeric_ids(page_id)[0])
        if draft := Draft.objects.filter(page=page).first():
            version = str(draft.edited_at.timestamp())
            if request.POST.get("version") != version:
                changes = texts(vars(page), draft.changes)
                context = {
                    "title": _("Discard this draft?"),
                    "page": page,
                    "changes": changes,
                    "version": version,
                }
                return render(
                    request, "admin/rules/discard.html", self.admin_site.each_context(request) | context
                )
            draft.delete()
            messages.success(request, gettext("The draft is discarded."))
        return redirect("admin:rules_page_change", page.pk)
