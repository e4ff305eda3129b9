"""Text as search compares it. Pages and questions go through the same steps."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from sys import intern
from typing import NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from play.common.languages import simplified

HAN = re.compile(r"[\u3400-\u9fff]")
WORD = re.compile(rf"{HAN.pattern}|\d+|(?:(?!{HAN.pattern})[^\W\d_])+")  # Chinese goes by the character
ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’‘]")
# “Pick it up” is read as “pick up it”, so that “pick up” can have synonyms.
SPLIT_VERB = re.compile(
    r"\b(it|them|(?:any|some)(?:thing|one)|(?:a|my|the) card) (up|down|out|off|away|back)\b"
)
ACE = re.compile(r"(?<![a-z])a(?! ?[a-z])")  # among Chinese words, a lone “A” is the card
COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
# Numbers and irregular verbs, which the stemmer leaves as they are.
SAME_AS = {
    **{name: str(number) for number, name in enumerate(COUNTING.split())},
    **{name: str(number) for number, name in enumerate("一二三四五六七八九十", 1)},
    **{"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "两": "2"},
    **{"goes": "go", "went": "go", "got": "get", "ran": "run", "won": "win", "lost": "lose", "held": "hold"},
    **{"drew": "draw", "drawn": "draw", "threw": "throw", "thrown": "throw", "took": "take", "taken": "take"},
    **{"dealt": "deal", "laid": "lay", "beaten": "beat", "kept": "keep", "shown": "show", "tied": "tie"},
}
RANKS = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"]
STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()

# Words that say little about what is asked.
FILLER = frozenset(
    WORD.findall("""
    a about abt accident accidentally actually after ago all allow allowed almost already alright also always
    am an and another any anybody anyhow anymore anyone anyones anything anyway anywhere apparently are arent
    argue arguing as ask at aunt available b basically bc be because been before being between bit both
    boyfriend brother btw but by came can cant case cause claims come confused correct could couldnt cousin
    coz currently cuz dad definitely did didnt do does doesnt doing done dont dude dunno during each earlier
    either else even ever every everybody everyone everyones exactly father feature find fine for forget
    forgot from game games gave generally get gets getting girlfriend give given gives go goes going gonna got
    gotta gran grandfather grandma grandmother grandpa guy guys had hadnt happen happened happening happens
    has hasnt have havent having he hello help her here herself hes hey hi him himself his hit hits hmm
    honestly how hows husband hw i id ideally idk if ill im in insists instead into is isnt it its itself ive
    just kind kinda know legal let lets like literally loads lol look lot made make makes many may maybe me
    mean meaning means might mine mode mom mother much mum my myself nan need needed needs no normal normally
    not now obviously of off oh ok okay on once one only onto option or other our ours ourselves overall own
    perhaps permitted play playing please pls plz possible possibly pretty probably properly put question
    quick quite r rather reach reached reaches really reckons remember remind right rn roommate rule s said
    saw say saying says see seem seems seriously shall she shes should shouldnt shouldve simply since sister
    site so some somebody somehow someone someones something sometimes somewhat somewhere sorry sort still
    stuff such suddenly super suppose supposed sure technically tell telling than thanks that thats the their
    them then there theres these they theyre theyve thing things think this tho those though thought through
    thx to today told tonight too totally tried true try trying typically u um uncle understand unless until
    up ur us use used using usually very wanna want wanted wants was wasnt wat way we website weird well were
    werent weve what whatever whats when whenever where wheres whether which while who whoever whole whom whos
    whose why whys wife will with without wonder wondering wont work works would wouldnt wouldve wut y ya yeah
    yes yesterday yet you youll your youre yours yourself youve
    的了吗呢啊吧是我你他们要可以能有在和请问怎么什如何果这那个会办玩样该时候就都还也把到较很呀哦啦嘛
    """)
)


def words_in(text: str) -> list[str]:
    """Without case, width, accents or apostrophes, and with Chinese in its simplified script."""
    plain = ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text).casefold())
    plain = re.sub(r"(?<=\d)[–-](?=\d)", " to ", SPLIT_VERB.sub(r"\2 \1", plain))
    return WORD.findall(simplified(ACE.sub(" ace ", plain)) if HAN.search(plain) else plain)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The same for “declare” and “declaring”, and for “sixes” and “6”."""
    root = SAME_AS.get(word) or STEMMER.analyze(word)[0]
    return SAME_AS.get(root, root)


def pairs(stems: Iterable[str]) -> list[str]:
    return [intern(f"{first}_{second}") for first, second in pairwise(stems)]


def within_ranges(stems: Sequence[str]) -> Iterator[str]:
    """“Two to six” speaks of five too, and “9 to king” of the queen."""
    for low, between, high in zip(stems, stems[1:], stems[2:], strict=False):
        if between == "to" and low in RANKS and high in RANKS:
            yield from RANKS[RANKS.index(low) + 1 : RANKS.index(high)]


def maybe(group: str) -> str:
    """The term for a group of synonyms that a word may mean, when it has several meanings."""
    return f"{group}?"


class Phrase(NamedTuple):
    """A word, or several that the synonyms list as one."""

    words: Sequence[str]
    groups: tuple[str, ...]  # a term for each line of synonyms that it is on

    @property
    def is_filler(self) -> bool:
        return FILLER.issuperset(self.words)

    @property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(stem, [word for word in self.words if word not in FILLER] or self.words))


class Thesaurus:
    """Made from lines of synonyms. A word on two lines has both meanings, and the lines stay apart."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.words: set[str] = set()
        self.groups: dict[tuple[str, ...], tuple[str, ...]] = {}
        self.heads: set[tuple[tuple[str, ...], str]] = set()
        self.longest: defaultdict[str, int] = defaultdict(int)  # of the phrases that start with a stem
        for number, line in enumerate(lines):
            for place, words in enumerate(filter(None, map(words_in, re.split("[,，、;；]", line)))):
                stems, group = tuple(map(stem, words)), f"#{number}"
                self.words.update(words)
                self.heads.update([] if place else [(stems, group)])
                self.groups[stems] = tuple(dict.fromkeys([*self.groups.get(stems, ()), group]))
                self.longest[stems[0]] = max(self.longest[stems[0]], len(stems))

    def phrases(self, words: Sequence[str]) -> Iterator[Phrase]:
        """The longest that fits comes first, so that “runs out” is not about runs."""
        stems, start = tuple(map(stem, words)), 0
        while start < len(words):
            end = min(start + self.longest.get(stems[start], 1), len(words))
            while end > start + 1 and stems[start:end] not in self.groups:
                end -= 1
            yield Phrase(words[start:end], self.groups.get(stems[start:end], ()))
            start = end

    def terms(self, words: Sequence[str]) -> tuple[str, ...]:
        """All that a text can be found by: its stems, their neighbouring pairs, and their synonyms."""
        stems = [stem(word) for word in words]
        implied = list(within_ranges(stems))
        phrases = [*self.phrases(words), *(each for rank in implied for each in self.phrases([rank]))]
        meanings = [each for phrase in phrases for each in self.meanings(phrase)]
        return tuple(dict.fromkeys([*stems, *implied, *pairs(stems), *meanings]))

    def meanings(self, phrase: Phrase) -> Iterator[str]:
        """A word is sure to mean a group if it is that group's first, or is in no other. Else it only may."""
        stems = tuple(map(stem, phrase.words))
        has_one_meaning = len(phrase.groups) == 1 and " ".join(phrase.words) not in FILLER
        for group in phrase.groups:
            yield group if has_one_meaning or (stems, group) in self.heads else maybe(group)
