"""The pages that editors keep, and what goes with them."""

from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from play.catalog import CATALOG
from play.common import address, languages
from play.engine.cards import read_cards
from rules.directives.sheet import chosen_in
from rules.models import Draft, Page, Picture, Translation, TranslationDraft
from rules.pads import PADS
from rules.reading import structured_data
from rules.reading.cache import cached
from rules.reading.menus import outline
from rules.reading.questions import grouped, questions_on
from rules.reading.translations import first, translated


@cached
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/home.html", {"ten": read_cards("AS 2H 3C 4D")})


@cached
def page(request: HttpRequest, path: str) -> HttpResponse:
    token = "".join(filter(str.isalnum, request.GET.get("draft", "")))
    if token and (preview := preview_of_draft(request, path, token)):
        return preview
    is_editor = request.user.is_staff and request.user.has_perm("rules.change_page")  # a guest costs no query
    pages = Page.objects.all() if is_editor else Page.objects.published()
    if request.path.endswith("/") and (found := first(pages.filter(path=path))):
        return render(request, "rules/page.html", page_context(request, found))
    if found := pages.filter(path=path.lower()).first() or pages.filter(old_addresses=path.lower()).first():
        moved_to = found.get_absolute_url()
    elif rules := outline().how_to_play(path.lower()):
        moved_to = rules.get_absolute_url()
    else:  # an old address may begin with what is a language's prefix today
        moved_to = f"/{get_object_or_404(pages, old_addresses=request.path.strip('/').lower()).path}/"
    query = request.META["QUERY_STRING"] and f"?{request.GET.urlencode()}"
    # It is sent as `no-cache`, or a browser would loop on a page that was renamed and renamed back.
    return HttpResponsePermanentRedirect(moved_to + query[:16_000])


def preview_of_draft(request: HttpRequest, path: str, token: str) -> HttpResponse | None:
    """A draft is shown only in its own language. Changing language keeps its token in the address."""
    draft: Draft | TranslationDraft | None = (
        Draft.objects.select_related("page").filter(token=token).first()
        or TranslationDraft.objects.select_related("translation").filter(token=token).first()
    )
    if not (draft and draft.page):
        return None
    language = settings.LANGUAGE_CODE if isinstance(draft, Draft) else draft.translation.language
    if language != languages.current():
        if not (found := first(Page.objects.published().filter(path=path))):
            return redirect(draft.get_absolute_url())
        context = page_context(request, found) | {"draft_elsewhere": draft.get_absolute_url()}
    elif isinstance(draft, Draft):
        context = page_context(request, draft.applied()) | {"draft": draft}
    else:
        (page,) = translated([draft.page], draft.applied())
        context = page_context(request, page, draft.applied()) | {"draft": draft}
    return render(request, "rules/page.html", context)


def page_context(request: HttpRequest, page: Page, draft: Translation | None = None) -> dict[str, Any]:
    """`page` must be translated already."""
    menus, faqs = outline(), translated(questions_on(page), draft)
    tabs = menus.about(page.game) if page.game else []
    pad = PADS.get(page.game) if page.layout == Page.Layout.PAD else None
    chosen = chosen_in(request.GET.dict(), page.game) if page.layout == Page.Layout.SHEET else ()
    return {
        "page": page,
        "prose": page.render(page.body, anchors=True, chosen=chosen).html,
        "entry": CATALOG.get(page.game),
        "game": menus.games_by_slug.get(page.game),
        "tabs": tabs,
        "faqs": faqs,
        "question_groups": grouped(page, faqs),
        "pad": pad and pad(request.GET.dict()),
        "products": translated(page.products.filter(published=True)) if page.pk else (),
        "structured": structured_data.describe(address.site_address(request), page, tabs, faqs),
    }


@cached
def sitemap(request: HttpRequest) -> HttpResponse:
    pages = [("/", None), *((page.get_absolute_url(), page.changed_on) for page in Page.objects.published())]
    pages += [(reverse("ways", args=[slug]), None) for slug in CATALOG]
    starts = [(language.tag, languages.prefix(language.code)) for language in languages.offered()]
    return render(request, "rules/sitemap.xml", {"pages": pages, "languages": starts}, "application/xml")


@cached
def offer(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/offer.html", {"language": dict(settings.LANGUAGES)[languages.current()]})


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)  # its name is its content's hash
def upload(request: HttpRequest, name: str) -> HttpResponse:
    if not (Picture.objects.filter(file=name).exists() and default_storage.exists(name)):
        raise Http404
    with default_storage.open(name) as file:
        return HttpResponse(file.read(), "image/webp")
