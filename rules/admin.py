"""Editing, in Django's admin."""

from django.contrib import admin

from rules.models import Page

admin.site.register(Page, list_display=["title", "path"])
