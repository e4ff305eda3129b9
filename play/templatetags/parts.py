"""The table's parts, for pages: `{{ hand|part:"hand" }}`."""

from django.template import Library

from play import drawing

register = Library()
register.filter("part", drawing.part)
register.filter("card", drawing.card)
