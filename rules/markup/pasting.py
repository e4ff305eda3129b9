"""Turns what a word processor leaves on the clipboard into the Markdown that was meant."""

import re

LINE_END = re.compile(r"\r\n?|[\x0b\u2028\u2029]")
BULLET = re.compile(r"^([ \t]*)[•◦▪‣·\uf0b7][ \t]*", re.MULTILINE)
ROW = r"(?![ \t]*(?:[-*+]|\d+[.)])\t)(?=.*\S).*\t.*\S.*"  # has a tab, and is no list item
ROWS = re.compile(rf"^{ROW}(?:\n{ROW})+$", re.MULTILINE)


def tidy(text: str) -> str:
    text = LINE_END.sub("\n", text).replace("\u00a0", " ").replace("\ufeff", "")
    return ROWS.sub(table, BULLET.sub(r"\1- ", text))


def table(rows: re.Match[str]) -> str:
    cells = [line.replace("|", r"\|").split("\t") for line in rows[0].split("\n")]
    if not any(row[0] for row in cells):  # only indented paragraphs
        return rows[0]
    width = max(map(len, cells))
    head, *body = (row + [""] * (width - len(row)) for row in cells)
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * width, *body))
