"""Lessons 2 and 3: the stages from text to terms."""

from dataclasses import asdict
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic
from sentweight.study.experiments import description, taggers
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import corpus_figures
from sentweight.text import (
    AnalysedCorpus,
    analyse,
    analyse_words,
    as_documents,
    english,
    java,
    kiwi_available,
    split_sentences,
)
from sentweight.text.english import reference, rules, tagger, tokenizer


class _Preprocessing(Topic):
    sentences = staticmethod(split_sentences)

    @cached_property
    def term_counts(self) -> pd.Series:
        return description.term_counts(self.dataset.corpus)


class English(_Preprocessing):
    """The stages of English preprocessing, one at a time, and what they make of a corpus.

    Lesson 2. Tables: ``lexicon``, ``unknown_word_rules``, ``context_rules``, ``padding``,
    ``stop_words``, ``sentence_kinds``, ``term_counts``. Figure: "term_counts".

    The stages: ``sentences(text)``, ``tokens(sentence)``, ``restore_case(words)``, ``guess(words)``
    before context rules, ``tag(words)`` by NLTK, ``compiled_tags(sentences)``.
    """

    _plots: ClassVar[Plots] = {
        "term_counts": lambda self: corpus_figures.plot_term_counts(
            self.term_counts, self.dataset.name
        )
    }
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


class Taggers(_Preprocessing):
    """The Korean taggers that can run here, on the same 400 training documents.

    Lesson 3. Tables: the ``names`` of those taggers, ``term_counts``; on the training ``rows``:
    ``vocabulary``, ``agreement``, ``scores``, ``speed``.

    Methods: ``sentences(text)``, ``start_java()``, ``analyses(documents)`` by each tagger.
    """

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        self.names = ["komoran", "okt", "mecab"] if java.konlpy_available() else ["mecab"]
        if kiwi_available():
            self.names.append("kiwi")
        self.rows = taggers.training_subset(dataset, 400)
        self._documents = as_documents(dataset.documents.iloc[self.rows])

    def start_java(self) -> None:
        java.start_java("komoran")

    def analyses(self, documents: Any) -> dict[str, AnalysedCorpus]:
        terms = asdict(self.dataset.terms)
        tagged = {name: analyse(documents, tagger=name, **terms) for name in self.names}
        return tagged | {"no tagger": analyse_words(as_documents(documents))}

    @cached_property
    def _corpora(self) -> dict[str, AnalysedCorpus]:
        return self.analyses(self._documents)

    @cached_property
    def vocabulary(self) -> pd.DataFrame:
        tallies = {name: description.term_counts(each) for name, each in self._corpora.items()}
        return pd.DataFrame(
            (self.dataset.name, name, len(self.rows), tally.sum(), len(tally), (tally == 1).sum())
            for name, tally in tallies.items()
        ).set_axis(["corpus", "tagger", "documents", "occurrences", "terms", "seen_once"], axis=1)

    @cached_property
    def agreement(self) -> pd.DataFrame:
        return taggers.agreement(self._corpora)

    @cached_property
    def scores(self) -> pd.DataFrame:
        labels, seed = self.dataset.labels[self.rows], self.lesson.seed
        return taggers.validation_f1(self._corpora, labels, seed).assign(corpus=self.dataset.name)

    @cached_property
    def speed(self) -> pd.Series:
        return taggers.tagging_speed(self._documents, self.names)
