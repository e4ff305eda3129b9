"""A small working block of each kind, for the editor's Insert menu."""

SAMPLES = {
    "cards": "cards: 3H 7C | QS QD\ncaption: Two captures.",
    "play": "game: chinese-ten\nscoring: red-frog\nlabel: Play Red Frog Black Frog",
    "measured": "study: underten-tips",
    "underten-hand": "cards: AS 4D 7C QH\ncaption: A hand and its total.",
    "underten-points": "caption: Suits never count.",
    "underten-example": (
        "hand: AS 3C KH\nrivals: 5D 6C\nmove: draw deck 2H\nmove: throw KH # High cards first.\nmove: declare"
    ),
    "underten-match": "round: declares AS 2C | 5D 6C\nround: KH QH | declares 3C # East strikes back.",
    "underten-try": "hand: AS 3C 6D",
    "chinese-ten-won": "cards: AD 9C 4H 6S\nplayers: 2",
    "chinese-ten-points": "scoring: standard",
    "chinese-ten-example": "hand: 7H KS\nlayout: 3C 3D QH\ndeck: QC\nmove: play 7H\nmove: take 3D",
    "chinese-ten-try": "card: 6H\nlayout: AC 3D 4S",
    "solitaire-example": "grid: 3H 7C KS 5D\nstock: 5S 2C\nmove: remove 3H 7C",
    "solitaire-try": "grid: 3H 7C KS KD 5D\nchoices: 3H 7C | KS KD",
}
