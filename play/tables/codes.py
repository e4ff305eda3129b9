"""Room codes: easy to read out, and forgiving to type."""

import re
import secrets
import unicodedata

# No vowels, W or Y, so no words; no L, Q or V, which pass for I, O and U.
LETTERS = "BCDFGHJKMNPRSTXZ"
LENGTH = 5
# What consonants alone can still spell or suggest.
WORDLIKE = re.compile(r"(.)\1\1|PHPHT|TSKT|F[CK]K|SHT|[CK]NT|NGG?R|D[CK]K|FGT|RPST|PRN|BTCH|SX|NZ")


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        if not WORDLIKE.search(code):
            return code


def read_code(typed: str) -> str | None:
    """The code in whatever was typed or pasted: any case, spaces or dashes, or the room's whole link."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"(?:/ROOM/|CODE=)([A-Z]+)", text):
        text = link[1]
    code = re.sub(r"[\W_]", "", text)
    return code if re.fullmatch(f"[A-Z]{{{LENGTH}}}", code) else None
