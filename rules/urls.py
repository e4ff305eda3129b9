"""The addresses of what people read."""

from django.urls import path, re_path

from rules import views

urlpatterns = [path("", views.home), re_path(r"^(?P<path>[a-z0-9/-]+)/$", views.page)]
