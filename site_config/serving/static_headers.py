"""Static files are served ahead of the middleware that gives pages their security headers."""

from wsgiref.headers import Headers


def forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
