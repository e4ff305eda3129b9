"""Model-written questions, and what a result must say to settle each. docs/search.md has the method."""

import csv
import re
from pathlib import Path

from tests.play.people import Shown


def rows(name):
    with (Path(__file__).parent / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


ANSWERS = {name: (game, re.compile(words, re.IGNORECASE)) for name, game, words in rows("answers")}


def results(client, question, game=""):
    shown = Shown(client.get("/search/", {"q": question, "game": game}).text)
    return [" ".join(item.get_text().split()) for item in shown.select("#results li")]


def settles(result, answer):
    game, words = ANSWERS[answer]
    return bool(words.search(result)) and (game == "-" or game in result)


def mark(client, name):
    """For each question: whether the first result has an answer, and the first three have them all."""
    marks = {}
    for question, game, answers in rows(name):
        found = results(client, question, game)[:3]
        if answers == "nothing":
            marks[question] = (not found, not found)
        else:
            places = [[settles(result, answer) for result in found] for answer in answers.split()]
            marks[question] = (any(any(each[:1]) for each in places), all(map(any, places)))
    return marks
