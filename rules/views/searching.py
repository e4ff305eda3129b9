"""The search page, and the search that a missing page offers."""

from django import forms
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.reading.pasted_links import what_was_meant
from rules.reading.search import LONGEST_QUERY, search


class SearchForm(forms.Form):
    q = forms.Field(required=False)  # a `CharField` would refuse the control characters that a search ignores

    def query(self) -> str:
        self.full_clean()
        return str(self.cleaned_data["q"] or "").strip()


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    query = SearchForm(request.GET).query()
    too_long = len(query) > LONGEST_QUERY
    context = {"query": query, "too_long": too_long, "results": [] if too_long else search(query)}
    return render(request, "rules/search.html", context)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if what_was_meant(request, 404):  # its middleware redirects, so nobody would see the search
        return HttpResponse(status=404)
    guess = " ".join(request.path.replace("-", " ").split("/")).strip()[:LONGEST_QUERY]
    try:
        return render(request, "404.html", {"query": guess, "results": search(guess)[:4]}, status=404)
    finally:  # Django calls this on a spare thread, which would keep one of the pool's connections for ever.
        if not connection.in_atomic_block:
            connection.close()
