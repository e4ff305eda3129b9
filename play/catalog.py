"""The one list of games. Nothing else names a game, apart from that game's own files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Generic, NamedTuple, NewType, cast

from play.bots import Bot
from play.bots import chinese_ten as chinese_ten_bots
from play.bots import tens_solitaire as solitaire_bots
from play.bots import underten as underten_bots
from play.coach import Coach
from play.coach import chinese_ten as chinese_ten_coach
from play.coach import tens_solitaire as solitaire_coach
from play.coach import underten as underten_coach
from play.coach.review import Reviewer
from play.engine import chinese_ten, tens_solitaire, underten
from play.engine.cards import Cards, read_cards
from play.engine.game import Engine, Options, Result, State, View, usual_players
from play.judge import Judge
from play.judge import chinese_ten as chinese_ten_judge
from play.judge import underten as underten_judge
from play.scenes import chinese_ten as chinese_ten_scene
from play.scenes import tens_solitaire as solitaire_scene
from play.scenes import underten as underten_scene
from play.scenes.scene import SceneBuilder
from play.words import _, ngettext

# Past the catalog, a state or a view can only be handed back to its own game's engine, bots, coach and scene.
OpaqueState = NewType("OpaqueState", object)
OpaqueView = NewType("OpaqueView", object)


class Level(NamedTuple):
    """The words for a level of bot."""

    name: str
    tag: str
    add: str


LEVELS = {
    "easy": Level(_("Easy"), _("easy bot"), _("Add a bot: easy")),
    "medium": Level(_("Medium"), _("medium bot"), _("Add a bot: medium")),
    "hard": Level(_("Hard"), _("hard bot"), _("Add a bot: hard")),
}
USUAL_LEVEL = "medium"
OFF_OR_ON: dict[str | int, str] = {"off": _("Off"), "on": _("On")}


class Option(NamedTuple):
    """The words for one of an engine's options."""

    label: str
    choices: Mapping[str | int, str]
    hint: str = ""


class Preset(NamedTuple):
    """House rules that are often played together."""

    name: str
    options: Options


class SoloButton(NamedTuple):
    """A button that starts a game alone."""

    label: str
    note: str
    options: Options


class Illustration(NamedTuple):
    """A game's own picture: cards, which `cards.css` arranges on the backdrop of this name."""

    backdrop: str
    cards: Cards


def scores_as_merits(view: object, result: Result) -> Sequence[tuple[int, int]]:
    return [(score, seat in result.winners) for seat, score in enumerate(result.scores)]


def merit_in_points(options: Options, merit: tuple[int, int]) -> str:
    return ngettext("%(count)d point", "%(count)d points", merit[0])


def never_out(view: object, seat: int) -> bool:
    return False


@dataclass(frozen=True)
class GameType(Generic[State, View]):
    """A game's entry in the catalog. Its bots, coach and scene all take the view that its engine gives."""

    slug: str
    title: str
    pitch: str  # the game in a sentence
    players: str
    duration: str
    emblem: Illustration | Cards  # shown beside its title
    engine: Engine[State, View]
    scene: SceneBuilder[View]
    coach: Coach[View]
    bots: Mapping[str, Bot[View]]
    options: Mapping[str, Option]
    against_bots: Options
    among_people: Options
    usual_seats: int  # against bots
    quick_seats: int = 4
    judge: Judge[View] | None = None  # without one, a review has no figures and there is no practice
    takes_skill: bool = True  # if not, My games gives it times in place of wins
    baselines: Mapping[str, Bot[View]] = field(default_factory=dict)  # for the arena only
    pauses: Mapping[str, float] = field(default_factory=dict)  # seconds before a bot's move, by level
    alone: tuple[SoloButton, ...] = ()
    move_timer: bool = True
    last_seat_deals: bool = False
    well_known_in: tuple[str, ...] = ()  # languages whose home page leads with it
    merits: Callable[[View, Result], Sequence[tuple[int, int]]] = scores_as_merits  # the least came last
    merit_in_words: Callable[[Options, tuple[int, int]], str] = merit_in_points
    is_out: Callable[[View, int], bool] = never_out  # of a game that goes on for others
    house_rules: Mapping[str, Option] = field(default_factory=dict)  # each one's hint explains it
    presets: Mapping[str, Preset] = field(default_factory=dict)

    @property
    def reviewer(self) -> Reviewer[State, View]:
        return Reviewer(self.engine, self.coach, self.judge)

    @property
    def room_seats(self) -> int:
        """How many seats a room has, unless its host chooses."""
        return usual_players(self.engine)[-1]

    @property
    def template(self) -> str:
        return f"games/{self.slug}.jinja"

    @property
    def picture(self) -> str:
        return f"img/previews/{self.slug}.jpg"


AnyGame = GameType[OpaqueState, OpaqueView]

CATALOG: dict[str, AnyGame] = {}
ENGINES: dict[str, Engine[OpaqueState, OpaqueView]] = {}


def register(entry: GameType[State, View]) -> None:
    """Only the catalog erases a game's own types."""
    CATALOG[entry.slug] = erased = cast(AnyGame, entry)
    ENGINES[entry.slug] = erased.engine


def modules_by_game(package: str) -> dict[str, ModuleType]:
    """By slug, a package's modules that are named after a game: `chinese_ten` for `chinese-ten`."""
    present = {module.name for module in iter_modules(import_module(package).__path__)}
    names = {slug: slug.replace("-", "_") for slug in CATALOG}
    return {slug: import_module(f"{package}.{name}") for slug, name in names.items() if name in present}


UNDERTEN = GameType(
    slug="underten",
    title=_("UnderTen"),
    pitch=_("Trade seven cards down to fewer than ten points, then call it before a rival gets lower."),
    players="2–6",
    duration=_("3 min a round"),
    emblem=Illustration("underten", read_cards("AH 2S 2D 3C")),
    engine=underten,
    scene=underten_scene.build_scene,
    coach=underten_coach,
    judge=underten_judge,
    bots=underten_bots.LEVELS,
    baselines=underten_bots.BASELINES,
    options={"mode": Option(_("Length"), {"round": _("Single round"), "match": _("Match")})},
    house_rules={
        "limit": Option(
            _("Match limit"),
            {limit: _("Match to %(limit)d", limit=limit) for limit in underten.HOUSE_RULES["limit"]},
            _("In a match, a score above the limit is out. A beaten declarer still adds 20."),
        )
    },
    against_bots={"mode": "round"},
    among_people={"mode": "match"},
    usual_seats=3,
    merits=underten.merits,
    merit_in_words=underten_scene.merit_in_words,
    is_out=underten.is_out,
)

CHINESE_TEN = GameType(
    slug="chinese-ten",
    title=_("Chinese Ten"),
    pitch=_(
        "Fish cards from the table by making ten. The red ones score, and every turn ends in a lucky flip."
    ),
    players="2–5",
    duration=_("5 min"),
    emblem=Illustration("chinese-ten", read_cards("AD 9H")),
    engine=chinese_ten,
    scene=chinese_ten_scene.build_scene,
    coach=chinese_ten_coach,
    judge=chinese_ten_judge,
    bots=chinese_ten_bots.LEVELS,
    baselines=chinese_ten_bots.BASELINES,
    options={
        "scoring": Option(
            _("Scoring"),
            chinese_ten_scene.SCORINGS,
            _("Taiwan is for exactly four players. In Red Frog Black Frog, the black cards score."),
        )
    },
    house_rules={
        "peek": Option(
            _("Dealer's peek"),
            OFF_OR_ON,
            _("The dealer sees the bottom card of the deck, which will be their own last flip."),
        ),
        "red-fives": Option(
            _("Double red five"),
            OFF_OR_ON,
            _("Win both red fives in one capture (雙紅五), and each rival pays you 20 points."),
        ),
        "spade-ace": Option(
            _("Ace of spades for two"),
            OFF_OR_ON,
            _("The ace of spades is worth 30 with two players, as it is with more."),
        ),
        "redeal": Option(
            _("Redeal"),
            OFF_OR_ON,
            _(
                "Deal again if the layout opens with four of a rank, both fives of one colour, "
                "or three 10s, jacks, queens or kings."
            ),
        ),
    },
    presets={"taiwan-family": Preset(_("Taiwan family"), dict.fromkeys(chinese_ten.HOUSE_RULES, "on"))},
    against_bots={"scoring": "standard"},
    among_people={"scoring": "standard"},
    usual_seats=2,
    pauses=dict.fromkeys(chinese_ten_bots.LEVELS, 1.2),  # a turn has up to four steps to follow
    last_seat_deals=True,
    well_known_in=("zh",),
)

SOLITAIRE = GameType(
    slug="tens-solitaire",
    title=_("Tens solitaire"),
    pitch=_("Clear the pack in pairs that make ten, before the court cards clog the grid. Or race a friend."),
    players="1–6",
    duration=_("2 min"),
    emblem=Illustration("tens-solitaire", read_cards("KS QH 4C 6D")),
    engine=tens_solitaire,
    scene=solitaire_scene.build_scene,
    coach=solitaire_coach,
    takes_skill=False,
    bots=dict.fromkeys(LEVELS, solitaire_bots.racer),
    options={
        "deal": Option(
            _("Deal"),
            {"winnable": _("Winnable"), "any": _("Any deal")},
            _("Of all deals, 9%% can be cleared with 13 cards, and 37%% with 15. Races are always winnable."),
        ),
        "grid": Option(_("Grid"), {13: _("13 cards"), 15: _("15 cards")}),
    },
    against_bots={"deal": "winnable", "grid": 13},
    among_people={"deal": "winnable", "grid": 13},
    usual_seats=1,
    quick_seats=2,
    pauses={"easy": 6, "medium": 3.5, "hard": 2},
    alone=(
        SoloButton(
            _("Play a winnable deal"), _("Picked so that it can always be cleared."), {"deal": "winnable"}
        ),
        SoloButton(
            _("Play any deal"),
            _("The traditional game: 9%% can be cleared, or 37%% with 15 cards."),
            {"deal": "any"},
        ),
    ),
    move_timer=False,
    merits=tens_solitaire.merits,
    merit_in_words=solitaire_scene.merit_in_words,
    is_out=tens_solitaire.is_out,
)

register(UNDERTEN)
register(CHINESE_TEN)
register(SOLITAIRE)
