"""What readers see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from play.catalog import CATALOG
from play.engine.cards import read_cards
from rules.models import Page


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"featured": next(iter(CATALOG.values())), "ten": read_cards("AS 2H 3C 4D")}
    return render(request, "rules/home.html", context)


@require_safe
def page(request: HttpRequest, path: str) -> HttpResponse:
    context = {"page": get_object_or_404(Page, path=path), "entry": CATALOG.get(path.split("/")[0])}
    return render(request, "rules/page.html", context)
