"""The passages of one edition, in a tantivy index that each process keeps in memory."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

import tantivy
from django.utils.translation import get_language
from tantivy import Occur, Query

from play.words import translate
from rules.models import Synonyms
from rules.reading.cache import per_edition
from rules.reading.menus import Menus
from rules.reading.search.passages import Passage, Source, sources
from rules.reading.search.spelling import Speller
from rules.reading.search.words import FILLER, SAME_AS, Thesaurus, words_in

Terms = tuple[str, ...]

SMALLEST_HEAP = 15_000_000  # bytes: the least that tantivy will write with
SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("number", fast=True)
    .add_text_field("game", tokenizer_name="raw", index_option="basic")
    .add_text_field("heading", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("all", tokenizer_name="whitespace", index_option="freq")
    .build()
)


class Entry(NamedTuple):
    """A passage, and the terms of each part of it."""

    passage: Passage
    lines: tuple[Terms, ...]
    heading: Terms
    page: Terms
    names: tuple[tuple[Terms, ...], ...]  # for each name, the terms of each phrase in it


class Analysed(NamedTuple):
    entries: list[Entry]
    words: Counter[str]


class Index:
    def __init__(self, synonyms: list[str], titles: dict[str, str], before: "Index | None") -> None:
        """Takes over what `before` has analysed, so that one edit costs little more than its own page."""
        self.synonyms, self.titles = [*synonyms, *titles.values()], titles
        self.thesaurus = Thesaurus(self.synonyms)
        kept = before.analysed if before and before.synonyms == self.synonyms else {}
        self.analysed: dict[Source, Analysed] = {
            source: kept.get(source) or analyse(source, self.thesaurus) for source in sources()
        }
        self.entries = [entry for each in self.analysed.values() for entry in each.entries]
        self.searcher = searcher_of(self.entries)
        self.games = {group: slug for slug, title in titles.items() for group in self.groups_of(title)}
        words = Counter([*FILLER, *SAME_AS, *self.thesaurus.words])
        for each in self.analysed.values():
            words.update(each.words)
        self.speller = Speller(words)

    def groups_of(self, title: str) -> Terms:
        return tuple(group for each in self.thesaurus.phrases(words_in(title)) for group in each.groups)

    def passages_with(self, term: str, field: str = "all") -> int:
        return self.searcher.doc_freq(field, term)

    def best(self, wanted: Iterable[Iterable[str]], games: Iterable[str], limit: int) -> list[Entry]:
        """By BM25, in the site's order. Each of `wanted` is a choice of terms, whose best one counts."""
        choices = [
            Query.disjunction_max_query([term_query(field, term) for term in terms])
            for terms in wanted
            for field in ("heading", "all")
        ]
        matching = Query.boolean_query([(Occur.Should, each) for each in choices])
        preferred = [(Occur.Should, Query.const_score_query(term_query("game", game), 4)) for game in games]
        query = Query.boolean_query([(Occur.Must, matching), *preferred])
        hits = self.searcher.search(query, limit, count=False).hits
        numbers = self.searcher.fast_field_values("number", [address for _, address in hits])
        return [self.entries[number] for number in sorted(cast(list[int], numbers))]


def term_query(field: str, term: str) -> Query:
    return Query.term_query(SCHEMA, field, term, index_option="freq")


def analyse(source: Source, thesaurus: Thesaurus) -> Analysed:
    analysed, known = Analysed([], Counter()), dict[str, Terms]()

    def terms(text: str) -> Terms:
        if text not in known:  # a page's passages share its title and headings
            analysed.words.update(words := words_in(text))
            known[text] = thesaurus.terms(words)
        return known[text]

    def phrases(name: str) -> tuple[Terms, ...]:
        said = thesaurus.phrases(words_in(name))
        return tuple(each.stems + each.groups for each in said if len(each.words) > 1 or not each.is_filler)

    for passage in source.passages():
        lines, heading = tuple(map(terms, passage.lines)), terms(", ".join([*passage.names, passage.caption]))
        names = tuple(filter(None, map(phrases, passage.names)))
        analysed.entries.append(Entry(passage, lines, heading, terms(passage.page_names), names))
    return analysed


def searcher_of(entries: Sequence[Entry]) -> tantivy.Searcher:
    index = tantivy.Index(SCHEMA)
    index.config_reader("manual")  # it never changes, so no thread need watch it
    writer = index.writer(SMALLEST_HEAP, num_threads=1)
    for number, entry in enumerate(entries):
        document = tantivy.Document()
        document.add_unsigned("number", number)
        document.add_text("game", entry.passage.game)
        document.add_text("heading", " ".join(entry.heading))
        document.add_text("all", " ".join(map(" ".join, (entry.heading, *entry.lines))))
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index.searcher()


latest: dict[str | None, Index] = {}  # by language


def synonyms_and_titles() -> tuple[list[str], dict[str, str]]:
    synonyms = [line for each in Synonyms.objects.all() for line in each.body.splitlines()]
    return synonyms, {slug: translate(game.title) for slug, game in Menus().games_by_slug.items()}


@per_edition
def current_index() -> Index:
    language = get_language()
    latest[language] = Index(*synonyms_and_titles(), before=latest.get(language))
    return latest[language]
