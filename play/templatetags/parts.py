"""The table's parts, for pages: `{{ hand|part:"hand" }}`."""

from django.template import Library

from play.rendering import templates

register = Library()
register.filter("part", templates.part)
register.filter("card", templates.card)
