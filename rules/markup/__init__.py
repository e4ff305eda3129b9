"""Editors' Markdown, to HTML."""
