"""Every address and form, in an order in which each does its real work. It is made once for each game."""

from typing import NamedTuple

from play.catalog import CATALOG

EVERY_GAME = tuple(CATALOG)
ONCE = EVERY_GAME[:1]  # for what has no game
WITH_TURNS = tuple(slug for slug, entry in CATALOG.items() if entry.move_timer)
WITH_ROUNDS = ("underten",)

# The most that a request may cost, in empty views, by what it does.
OPEN_A_ROOM, START_A_GAME, OTHER_PAGE = "Open a room", "Start a game", "Any other page that a player opens"
MOST_VIEWS = {OPEN_A_ROOM: 3, START_A_GAME: 5, OTHER_PAGE: 10}


class Step(NamedTuple):
    """`<code>` and `<id>` are those of the latest redirect. `scenes` makes the people, and what is `at`."""

    method: str  # or SOCKET, to open one, or SEND, for a message on it
    address: str  # as `docs/reference.md` writes it
    fields: str = ""
    who: str = "host"  # a `stranger` has no cookie, and a `mover` is whoever makes the next move
    status: int = 200
    note: str = ""
    at: str = ""  # a stocked room, game, challenge or club, which later steps stay at
    games: tuple[str, ...] = EVERY_GAME
    by_script: bool = False
    must: str = ""
    timed: bool = True

    @property
    def label(self) -> str:
        return f"{self.method} {self.address}" + (f" ({self.note})" if self.note else "")


def page(address: str, fields: str = "", who: str = "regular", status: int = 200) -> Step:
    return Step("GET", address, fields, who, status, must=OTHER_PAGE)


def form(address: str, fields: str = "", who: str = "host", status: int = 302) -> Step:
    return Step("POST", address, fields, who, status)


def press(action: str, fields: str = "", who: str = "host", status: int = 200) -> Step:
    """One of a room's forms, as its page's script sends it."""
    return Step("POST", f"/room/<code>/{action}/", fields, who, status, by_script=True)


def only(games: tuple[str, ...], *steps: Step) -> list[Step]:
    return [step._replace(games=games) for step in steps]


def go_to(room: str, who: str = "host") -> Step:
    return Step("GET", "/room/<code>/", who=who, at=room, timed=False)


MOVE = "turn=<turn>&move=<move>"
MOVE_BY_SOCKET = Step("SEND", "/ws/room/<code>/", MOVE, "mover", note="a move")
MOVES_BY_POST = (
    press("move", MOVE, "mover"),
    form("/room/<code>/move/", MOVE, "mover")._replace(note="with no script"),
)

READING = [
    page("/<game>/", status=301),
    page("/<page>/"),
    page("/<page>/", who="stranger")._replace(note="with no cookie"),
    *only(
        ONCE,
        *map(page, ["/", "/zh-hant/", "/zh-hans/", "/underten/scoring/", "/yours.html", "/uploads/<name>"]),
        page("/chinese-ten/score-pad/", "players=5&red-fives=on"),
        page("/search/", "q=<question>"),
        *(
            Step("GET", each, who="stranger")
            for each in ("/sitemap.xml", "/robots.txt", "/healthz", "/metrics")
        ),
        *(Step("GET", each, who="staff") for each in ("/admin/", "/admin/numbers/")),
    ),
]
CHOOSING = [
    page("/play/<game>/"),
    page("/play/<game>/", who="stranger")._replace(note="first visit"),
    page("/play/<game>/challenge/"),
    *only(
        ONCE,
        *map(
            page, ["/play/", "/zh-hant/play/<game>/", "/today/", "/today/<YYYY-MM-DD>/", "/clubs/", "/join/"]
        ),
        page("/today/", who="stranger")._replace(note="first visit"),
    ),
]
LOOKING_BACK = [
    page("/game/<id>/")._replace(at="finished"),
    page("/game/<id>/", "step=3&seat=0")._replace(note="a step", by_script=True),
    page("/game/<id>/", who="stranger")._replace(note="someone else's"),
    *map(page, ["/game/<id>/record.json", "/game/<id>/figures/"]),
    page("/game/<id>/challenge/")._replace(at="known"),
    form("/game/<id>/again/"),
    form("/game/<id>/retry/", "step=0"),
    page("/challenge/<id>/")._replace(at="played"),
    page("/game/<id>/comparison/")._replace(at="daily"),
    *only(
        ONCE,
        page("/club/<id>/")._replace(at="regulars"),
        *map(page, ["/practice/", "/me/", "/me/key/", "/me/forget/", "/play/sign-out/"]),
        Step("GET", "/me/records.zip", who="regular"),
    ),
]
AGAINST_BOTS = [
    form("/play/<game>/bots/", "one-tap=", "stranger")._replace(note="first visit", must=START_A_GAME),
    form("/play/<game>/bots/", "name=Host&level=medium")._replace(must=START_A_GAME),
    page("/room/<code>/", who="host")._replace(note="against bots"),
    press("lessons", "lesson=<game>", status=204),
    press("pace", "pace=slow"),
    go_to("own-turn"),
    press("hint"),
    form("/play/<game>/today/", "zone=UTC"),
    form("/play/<game>/quick/", "name=Host"),
    press("leave", status=302),
]
AMONG_FRIENDS = [
    form("/play/<game>/room/", "name=Ann", "stranger")._replace(note="first visit", must=OPEN_A_ROOM),
    form("/play/<game>/room/", "name=Host&timer=60")._replace(must=OPEN_A_ROOM),
    page("/room/<code>/", who="host")._replace(note="its lobby"),
    page("/join/", "code=<code>", "friend", 302)._replace(note="with a code"),
    page("/room/<code>/", who="stranger")._replace(note="invited"),
    press("join", "name=Friend", "friend"),
    press("join", "name=Newcomer", "newcomer"),
    press("remove", "name=Newcomer"),
    press("let-back", "name=Newcomer"),
    press("add-bot", "level=easy"),
    press("setup", "party=on"),
    press("lock", "lock=on"),
    press("keep", "keep=on"),
    press("react", "reaction=hello", status=204),
    press("start"),
    page("/room/<code>/", who="host")._replace(note="in play"),
    page("/room/<code>/screen/", who="stranger"),
    page("/room/<code>/report/", who="host"),
    form("/room/<code>/report/", "name=Friend"),
    page("/room/<code>/")._replace(note="its result", at="result"),
]
RARER_FORMS = [
    *only(WITH_TURNS, go_to("missed"), press("back")),
    *only(WITH_ROUNDS, go_to("between-rounds"), press("ready"), go_to("knocked-out"), press("skip")),
    *only(
        WITH_TURNS,
        go_to("overdue"),
        press("join", "name=Newcomer", "newcomer")._replace(note="to knock"),
        press("let-in", "name=Newcomer"),
        press("move-for", "seat=0"),
        go_to("abandoned"),
        press("hand-over", "seat=0"),
    ),
]
MOVING = [
    *(Step("SOCKET", "/ws/room/<code>/", who=f"seat-{seat}", at="four-people") for seat in range(4)),
    *(step for step in (MOVE_BY_SOCKET, *MOVES_BY_POST) for _half_of_a_turn in range(2)),
]
CHALLENGING = [
    form("/play/<game>/challenge/", "name=Host"),
    form("/challenge/<id>/play/", "name=Friend", "friend"),
    form("/challenge/<id>/end/"),
    *only(
        ONCE,
        form("/clubs/", "name=Host&club=Tuesdays"),
        form("/club/<id>/join/", "name=Friend", "friend"),
        form("/club/<id>/room/"),
        form("/club/<id>/leave/", who="friend"),
    ),
]
GOING = only(
    ONCE,
    form("/me/key/"),
    form("/play/sign-out/", "devices=others", status=200),
    form("/me/forget/"),
)
# Each can be made without the others.
PARTS = [
    READING,
    CHOOSING,
    LOOKING_BACK,
    AGAINST_BOTS,
    AMONG_FRIENDS,
    RARER_FORMS,
    MOVING,
    CHALLENGING,
    GOING,
]
