"""Score pads for a real table. A game has one if a module here is named after it, and defines `add_up`."""

from collections.abc import Callable, Mapping

from play.catalog import modules_by_game
from rules.pads.pad import Pad

PADS: dict[str, Callable[[Mapping[str, str]], Pad]] = {
    slug: module.add_up for slug, module in modules_by_game(__name__).items()
}
