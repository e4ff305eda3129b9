"""What lets a phone install the site, and open its rules without a connection."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from play.words import _
from rules.models import Page
from rules.reading.cache import cached, edition


@require_safe
@cached
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Tens Table",
        "start_url": "/",
        "display": "standalone",
        "theme_color": "#14573f",
        "background_color": "#14573f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cached
def worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the content and the assets, and that is what makes browsers fetch new copies."""
    pages = Page.objects.published().exclude(layout=Page.Layout.PAD)  # a score pad is added up by the server
    assets = [
        *(f"css/{name}.css" for name in ("base", "cards", "overlays", "pages", "article", "illustrations")),
        *(
            f"img/{name}.svg"
            for name in ("clubs", "diamonds", "hearts", "spades", "jack", "queen", "king", "icon")
        ),
        *(f"js/{name}.js" for name in ("settings", "taps", "sheets", "print", "visit")),
        "vendor/young-serif-5.3.0/young-serif-latin-400-normal.woff2",
    ]
    kept = ["/", "/offline/", *(page.get_absolute_url() for page in pages), *map(static, assets)]
    context = {"edition": edition(), "kept": json.dumps(kept)}
    return render(request, "rules/offline.js", context, "text/javascript")


@require_safe
@cached
def offline(request: HttpRequest) -> HttpResponse:
    advice = _("Playing needs a connection, and your seat will be waiting. The rules open without one.")
    return render(request, "problem.html", {"title": _("You are offline"), "advice": advice, "retry": True})
