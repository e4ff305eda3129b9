"""Lets the games' messages be translated by Django."""

from django.apps import AppConfig

from play import words


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from play.rendering import language

        words.look_up = language.look_up
