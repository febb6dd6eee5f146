"""Learns where the use of *a* and *an* departs from what the letters tell: *a NAT*, *an LED*, either with *SQL*."""

import re
from collections import Counter, defaultdict

from lexicon.build.context.corpus import batches, source_texts
from spellbayes_lexicon.english.context.article_sounds import Article, article_by_rule, spoken_head
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.packing import strings
from spellbayes_lexicon.tables import Arrays

_USE = re.compile(r"(?<=[a-z] )(an?)\s(\S+)")
_FEWEST_SOURCES = 3
_SURE = 0.85  # with this share of the use, an article is the only right one
_TOLERATED = 0.35  # and with this share, it is right even against the rule


def learn_articles() -> Arrays:
    """Lines of a head and its article."""
    lexicon = Lexicon.shipped()
    votes: defaultdict[str, dict[str, float]] = defaultdict(lambda: {"a": 0, "an": 0})
    sources: Counter[str] = Counter()
    for texts in source_texts():
        uses = Counter(
            (spoken_head(piece), article) for text in batches(texts) for article, piece in _USE.findall(text)
        )
        sources.update({head for head, _ in uses})
        for (head, article), count in uses.items():
            votes[head][article] += count**0.5
    exceptions = []
    for head in sorted(head for head in votes if head and sources[head] >= _FEWEST_SOURCES):
        by_rule = article_by_rule(head, lexicon)
        shares = {article: count / sum(votes[head].values()) for article, count in votes[head].items()}
        usual: Article = "an" if shares["an"] > shares["a"] else "a"
        if by_rule == "either" or shares[by_rule] < 1 - _TOLERATED:
            article = usual if shares[usual] >= _SURE and sources[head] > _FEWEST_SOURCES else "either"
            exceptions += [f"{head} {article}"] * (article != by_rule)
    return strings("articles", exceptions)
