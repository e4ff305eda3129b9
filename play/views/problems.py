"""Pages that say what went wrong, and offer a way on."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


def problem(request: HttpRequest, title: str, advice: str, status: int) -> TemplateResponse:
    return TemplateResponse(request, "problem.html", {"title": title, "advice": advice}, status=status)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. Playing needs cookies to be allowed for this site."
    return problem(request, "That form has expired", advice, 403).render()


def no_room(request: HttpRequest, code: str | None) -> HttpResponse:
    return TemplateResponse(request, "play/join.html", {"missing": True, "code": code}, status=404)
