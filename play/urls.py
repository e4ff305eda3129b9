"""The addresses of play."""

from django.urls import path

from play.views import devices, finding, games, health, keeping_seats, rooms, signing_out, starting

urlpatterns = [
    path("play/", starting.games, name="games"),
    path("play/elsewhere/", devices.offer, name="elsewhere"),
    path("play/continue/", devices.LINK.view, name=devices.LINK.scope),
    path("play/sign-out/", signing_out.sign_out, name="sign-out"),
    path("play/<slug:slug>/", starting.ways, name="ways"),
    path("play/<slug:slug>/bots/", starting.bots, name="start-bots"),
    path("play/<slug:slug>/room/", starting.room, name="start-room"),
    path("play/<slug:slug>/quick/", starting.quick, name="start-quick"),
    path("join/", finding.join_by_code, name="join"),
    path("room/<code>/", rooms.room, name="room"),
    path("room/<code>/frame/", keeping_seats.frame, name="room-frame"),
    path("room/<code>/<slug:action>/", rooms.act, name="room-action"),
    path("game/<slug:game_id>/", games.replay, name="game"),
    path("game/<slug:game_id>/record.json", games.record, name="record"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
