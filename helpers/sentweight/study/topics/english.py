"""Lesson 2: the stages from English text to terms."""

from functools import cached_property

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments import description
from sentweight.study.experiments.protocol import Dataset
from sentweight.text import (
    english,
    split_sentences,
)
from sentweight.text.english import reference, rules, tagger, tokenizer


class English(Topic):
    """The stages of English preprocessing, one at a time, and what they make of a corpus.

    Lesson 2. Tables: ``lexicon``, ``unknown_word_rules``, ``context_rules``, ``padding``,
    ``stop_words``, ``sentence_kinds``, ``term_counts``.

    The stages: ``sentences(text)``, ``tokens(sentence)``, ``restore_case(words)``, ``guess(words)``
    before context rules, ``tag(words)`` by NLTK, ``compiled_tags(sentences)``.
    """

    sentences = staticmethod(split_sentences)
    tokens = staticmethod(tokenizer.tokenize)
    restore_case = staticmethod(reference.restore_case)
    tag = staticmethod(reference.tag)

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        self.lexicon, self.stop_words = dict(rules.lexicon()), english.stop_words()
        self.unknown_word_rules = pd.DataFrame(rules.unknown_word_rules()).fillna("any")
        self.context_rules = reference.nltk_tagger().rules()
        self.padding = [rules.BOUNDARY] * rules.REACH

    def guess(self, words: list[str]) -> list[tuple[str, str]]:
        return reference.InitialTagger().tag(words)

    def compiled_tags(self, sentences: list[list[str]]) -> list[list[str]]:
        return tagger.tag_sentences(sentences, restore_case=True)

    @cached_property
    def sentence_kinds(self) -> pd.DataFrame:
        return description.sentence_kinds(self.dataset)

    @cached_property
    def term_counts(self) -> pd.Series:
        return description.term_counts(self.dataset.corpus)
