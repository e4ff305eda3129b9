"""Every stage of every game at its most crowded, drawn from the stored records with no game to play."""

import dataclasses
import json
import re
from datetime import UTC, datetime
from functools import cache

from msgspec.structs import replace

from benchmarks.servers import ROOT
from play.catalog import CATALOG
from play.challenges import entering
from play.challenges.models import Challenge
from play.engine import record
from play.engine.cards import read_cards
from play.engine.game import Pace, begin, put
from play.quick_match.matchmaking import policy_for
from play.replays.replay import Replay
from play.rooms.drawing.table import Viewer, render_table
from play.tables import circle
from play.tables.seating import BOT_NAMES
from play.tables.table import GameInPlay, Hint, Player, Seat, Setup, Table
from tests.browser.playing import against_bots, button, make_room

NAMES = ("Ann", "Christopher", "Christopher 2", "Maria Fernanda Ruiz", "Wolfgang Wimmermann", "Bo")
LONG_HINT = (
    "Take the 9 of hearts with your ace of clubs, for 10 points. Your queen would take more, "
    "but nobody else can reach that card, so it will still be there on your next turn."
)
LONG_COMPARISON = (
    "<p><b>With these cards, you did less well than Wolfgang Wimmermann.</b></p>"
    "<p>You <b>105 points</b> · Wolfgang Wimmermann <b>won, 120 points</b></p>"
)


def seats(count):
    return tuple(Seat(name, guest) for guest, name in enumerate(NAMES[:count], start=1))


@cache
def steps(name):
    """A record's game, at each step."""
    kept = record.read(next((ROOT / "tests/records").glob(f"**/valid/{name}.json")).read_bytes())
    engine, count = CATALOG[kept.game].engine, len(kept.players)
    players = tuple(Player(seat.name, seat.guest) for seat in seats(count))
    states = record.replay(engine, begin(engine, count, kept.options, kept.seed), kept.moves)
    return [
        GameInPlay("game", kept.game, kept.options, kept.seed, players, kept.moves[:step], state)
        for step, state in enumerate(states)
    ]


def drawn(table, guest=1):
    """For a newcomer. `without_lessons` makes it the table of someone who knows the game."""
    return render_table(table, Viewer(guest, "", "token", "https://cards.example.org", taught=frozenset()))


def without_lessons(tables):
    return {name: re.sub(r'<section id="teaching".*?</section>', "", html) for name, html in tables.items()}


def among_bots(play):
    bots = tuple(Seat(name, level="medium") for name in BOT_NAMES[: len(play.players) - 1])
    return drawn(replace(table_of(play), seats=(*seats(1), *bots)))


def out_among_bots(match):
    play, out = next(
        (play, seat)
        for play in match
        for seat in range(6)
        if play.is_out(seat) and Pace.INTERLUDE not in play.paces
    )
    bots = tuple(Seat(name, level="medium") for name in BOT_NAMES)
    table = replace(table_of(play), seats=put(bots, out, seats(1)[0]), policy=policy_for(play.entry))
    return drawn(table)


def table_of(play):
    setup = Setup(play.game, play.options, size=6, timer=60)
    return Table("BCDFG", setup, seats(len(play.players)), host=1, games=1, play=play)


def at(play, guest=1):
    return drawn(table_of(play), guest)


def hinted(play, seat=0):
    hint = Hint(str(play.legal_moves(seat)[0]), LONG_HINT)
    return drawn(table_of(play).with_seat(seat, hint=hint), guest=seat + 1)


def in_a_circle(play, games):
    table = replace(table_of(play), circle_games=games - 1)
    return circle.with_game_added(table, play)


def others_ready(play, games=0):
    table = in_a_circle(play, games) if games else table_of(play)
    return drawn(replace(table, seats=(table.seats[0], *(replace(s, ready=True) for s in table.seats[1:]))))


def before(game, count, size, guest=1, rules=(), **more):
    setup = Setup(game, steps(FULLEST[game])[0].options | dict(rules), size, timer=60)
    return drawn(Table("BCDFG", setup, seats(count), host=1, **more), guest)


def may(play, verb):
    return any(str(move).startswith(verb) for move in play.legal_moves(0))


FULLEST = {
    "underten": "underten-6p-match",
    "chinese-ten": "chinese-ten-4p-standard",
    "tens-solitaire": "tens-solitaire-1p-winnable-15",
}


FIVE = "chinese-ten-5p-standard-peek-red-fives-redeal"
FAMILY = CATALOG["chinese-ten"].presets["taiwan-family"].options


def with_public(play, **changes):
    state = dataclasses.replace(play.state, public=dataclasses.replace(play.state.public, **changes))
    return replace(play, state=state)


def house_rule_tables():
    five, pair = steps(FIVE), steps("chinese-ten-2p-standard-peek")
    dealers_turn = [play for play in five if play.legal_moves(4)][1]
    crowded = with_public(dealers_turn, layout=read_cards("AC AD AH 2C 2D 3H 3S 4C 5D JC QH XR"))
    in_a_circle_under_way = replace(in_a_circle(five[-1], 2), play=crowded)
    paid = with_public(five[-1], paid=3)
    jokers = with_public(steps("chinese-ten-dealer-takes-both-jokers")[0], redeals=1)
    return {
        "five, both jokers after a redeal": at(jokers),
        "five, dealer": drawn(in_a_circle_under_way, guest=5),
        "five, dealer's hint": hinted(crowded, seat=4),
        "five, watched": at(crowded, guest=None),
        "five, running total": others_ready(paid, games=2),
        "five, full circle": others_ready(paid, games=5),
        "five, full circle, nobody ready": drawn(in_a_circle(paid, 5)),
        "five, waiting for a friend": drawn(
            in_a_circle(paid, 2).with_seat(0, ready=True).with_seat(3, away_since=1)
        ),
        "five, over, watched": drawn(in_a_circle(paid, 5), guest=None),
        "four, running total": others_ready(steps("chinese-ten-4p-taiwan-red-fives")[-1], games=2),
        "three, running total": others_ready(steps("chinese-ten-3p-standard")[-1], games=2),
        "five, among bots": among_bots([play for play in five if may(play, "play")][2]),
        "four, watched": at(steps(FULLEST["chinese-ten"])[9], guest=None),
        "two, dealer's hint": hinted(next(play for play in pair if play.legal_moves(1)), seat=1),
        "underten, match to 100": at(steps("underten-4p-match-100")[0]),
    }


def compared_results():
    """With an answer in the place where the page fetches one."""
    games = ("underten-4p-round", "chinese-ten-4p-standard", "tens-solitaire-stuck")
    far_off = datetime(3000, 1, 1, tzinfo=UTC)
    kinds = {
        "today's deal": entering.policy_for(
            Challenge(day=far_off.date(), closes_at=far_off), "tens-solitaire"
        ),
        "challenge": entering.policy_for(Challenge(closes_at=far_off)),
        "known deal": entering.policy_for(Challenge(source_id="a game")),
    }
    return {
        f"{name}, {kind}": re.sub(
            r'(id="comparison"[^>]*>)',
            rf"\1{LONG_COMPARISON}",
            drawn(replace(table_of(steps(name)[-1]), policy=policy)),
        )
        for name in games
        for kind, policy in kinds.items()
    }


def race_of_six():
    """Just dealt, and over: one has made a move, and all have given up."""
    alone = steps(FULLEST["tens-solitaire"])[0]
    engine, players = alone.entry.engine, tuple(Player(seat.name, seat.guest) for seat in seats(6))
    stops = ((2, str(alone.legal_moves(0)[0])), *((seat, "stop") for seat in range(6)))
    first, *_, last = record.replay(engine, begin(engine, 6, alone.options, alone.seed), stops)
    return [
        GameInPlay("game", alone.game, alone.options, alone.seed, players, moves, state)
        for moves, state in (((), first), (stops, last))
    ]


@cache
def tables():
    match, four = steps(FULLEST["underten"]), steps(FULLEST["chinese-ten"])
    pair, race = steps("chinese-ten-2p-standard"), race_of_six()
    throwing = [play for play in match if may(play, "throw")][1]
    showdowns = [play for play in match if Pace.INTERLUDE in play.paces]
    fullest_layout = max(four[:-1], key=lambda play: len(play.state.public.layout))
    return {
        "underten, drawing": at(steps("underten-2p-round")[0]),
        "underten, throwing": at(throwing),
        "underten, among bots": among_bots(throwing),
        "underten, hint": hinted(throwing),
        "underten, watched": at(throwing, guest=None),
        "underten, out among bots": out_among_bots(match),
        "underten, showdown": at(showdowns[0]),
        "underten, later showdown": at(showdowns[-1]),
        "underten, round over": others_ready(steps("underten-6p-round")[-1]),
        "underten, match over": others_ready(match[-1]),
        "underten, match over, watched": at(match[-1], guest=None),
        "chinese ten, hand of twelve": at(pair[0]),
        "chinese ten, hint": hinted(pair[0]),
        "chinese ten, four players": at([play for play in four if may(play, "play")][1]),
        "chinese ten, full layout": at(fullest_layout),
        "chinese ten, over": others_ready(four[-1]),
        "solitaire": at(steps(FULLEST["tens-solitaire"])[0]),
        "solitaire, hint": hinted(steps(FULLEST["tens-solitaire"])[0]),
        "solitaire, race": at(race[0]),
        "solitaire, race over": others_ready(race[1]),
        "solitaire, cleared": at(steps("tens-solitaire-cleared")[-1]),
        "solitaire, stuck": at(steps("tens-solitaire-stuck")[-1]),
        "quick match": before("underten", 2, 4, policy=policy_for(CATALOG["underten"])),
        **house_rule_tables(),
        **compared_results(),
    }


@cache
def lobbies():
    return {
        **{f"{game}, lobby": before(game, 3, 4) for game in FULLEST},
        "lobby of six": before("underten", 6, 6),
        "lobby, as a guest": before("underten", 6, 6, guest=2),
        "lobby, invited": before("underten", 5, 6, guest=None),
        "lobby, house rules": before("chinese-ten", 3, 4, rules=FAMILY),
        "lobby of five": before("chinese-ten", 5, 5, rules=FAMILY),
        "lobby of five, as a guest": before("chinese-ten", 5, 5, guest=2, rules=FAMILY, kept=True),
        "lobby of five, invited": before("chinese-ten", 4, 5, guest=None, rules=FAMILY),
    }


@cache
def replays():
    shown = {}
    for game, name in (FULLEST | {"five": FIVE}).items():
        plays = steps(name)
        replay = Replay(plays[-1], tuple(play.state for play in plays))
        shown[f"{game}, all hands"] = replay.table(6, None if len(plays[0].players) > 1 else 0)
        shown[f"{game}, one hand"] = replay.table(6, len(plays[0].players) - 1 if name == FIVE else 0)
        shown[f"{game}, end"] = replay.table(len(plays) - 1, 0)
    race = race_of_six()
    replay = Replay(race[1], (race[0].state,))
    return shown | {"race, all hands": replay.table(0, None), "race, one hand": replay.table(0, 0)}


def still_room(page):
    """Opens a room without the scripts that would change it, for `show` to fill."""
    page.route(
        re.compile(r"/static/(?!js/rooms/notices\.|bundles/before-paint\.).*\.js"),
        lambda route: route.abort(),
    )
    # The shield against a second tap, which a next page has too, would be taken for a fault of layout.
    page.add_init_script("""{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(".tap-shield { display: none }");
        document.adoptedStyleSheets = [sheet];
    }""")
    make_room(page)


def open_a_replay(page):
    against_bots(page, "tens-solitaire")
    button(page, "Give up").click()
    button(page, "Yes, give up").click()
    page.get_by_role("link", name="Replay and review").click()
    page.wait_for_selector("#deal", state="attached")
    page.wait_for_load_state()


SHOW = """async html => {
    document.getElementById("table").outerHTML = html;
    document.body.offsetHeight;
    await document.fonts.ready;
}"""


def show(page, html):
    page.evaluate(SHOW, str(html))


def faults_in_each(page, tables, script):
    """The lists that a script gives, leaving out empty ones. It is one call, so that no table is painted."""
    found = page.evaluate(
        f"""async tables => {{
            const found = {{}};
            for (const [name, html] of Object.entries(JSON.parse(tables))) {{
                await ({SHOW})(html);
                found[name] = ({script})();
            }}
            return found;
        }}""",
        json.dumps(tables),
    )
    return {name: faults for name, faults in found.items() if faults}
