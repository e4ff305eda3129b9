"""What the solitaire's coach says."""

from play.coach.wording import personal
from play.words import Wording
from play.words.facts import fact

# Advice.
ALL_FOUR = fact("tens-solitaire.all-four", "All four %(ranks)s are in the grid. Tap any of them.")
PAIR = fact("tens-solitaire.pair", "%(first)s and %(second)s make ten.")

# The one mistake: its heading, and what the player did.
MOVE_OVERLOOKED = fact("tens-solitaire.move-overlooked", "A move overlooked")
GAVE_UP = personal(
    fact("tens-solitaire.gave-up", "You gave up with a move still open."),
    Wording("%(player)s gave up with a move still open."),
)
