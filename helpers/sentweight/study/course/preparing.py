"""The objects of lessons 1 to 5: from a corpus to weighted sentences."""

from dataclasses import asdict
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd
from IPython.display import HTML, display

from sentweight.categorizer.explaining.shading import shaded_html
from sentweight.indexing import SentenceWeightVectorizer
from sentweight.study.course.examples import ENGLISH_POST
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic, rows_of
from sentweight.study.experiments import description, taggers, terms, threads
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.published import published
from sentweight.study.figures import corpus_figures, overview, term_figures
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


class Corpora(Topic):
    """What the corpora hold, before any classifier sees them.

    Lesson 1. Tables: ``sizes``, ``paper_sizes``, ``summary``, ``cross_posts``, ``leaks``. Figures:
    "categories", "lengths". ``Corpora.show_system(lesson)`` draws Fig. 1.
    """

    _plots: ClassVar[Plots] = {
        "categories": lambda self: corpus_figures.plot_categories(self.sizes),
        "lengths": lambda self: corpus_figures.plot_lengths(self.datasets),
    }

    @staticmethod
    def show_system(lesson: Lesson, description: str = "") -> None:
        lesson.show("fig1_system", overview.plot_system(), description)

    @cached_property
    def sizes(self) -> pd.DataFrame:
        return self._stack(description.category_sizes)

    @cached_property
    def paper_sizes(self) -> pd.DataFrame:
        return published("korean_corpus")

    @cached_property
    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(map(description.corpus_summary, self.datasets))

    @cached_property
    def cross_posts(self) -> pd.DataFrame:
        return pd.DataFrame(map(description.cross_posts, self.datasets))

    @cached_property
    def leaks(self) -> pd.DataFrame:
        keys = {"same subject (%)": threads.thread_numbers, "same post (%)": threads.post_numbers}
        shares = [
            [threads.leaked_share(key(each.documents), each.splits) for key in keys.values()]
            for each in self.datasets
        ]
        return 100 * pd.DataFrame(shares, [each.name for each in self.datasets], list(keys))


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


class Features(Topic):
    """What χ² selects from each first training part.

    Lesson 4. Table: ``top_terms``. Figure, for each dataset: "top_terms". ``coverage(sizes)`` is
    that of the test part by so many features.
    """

    _plots_by_dataset: ClassVar[Plots] = {
        "top_terms": lambda self, of: term_figures.plot_category_terms(rows_of(self.top_terms, of))
    }

    @cached_property
    def top_terms(self) -> pd.DataFrame:
        return self._stack(terms.category_terms, 6)

    def coverage(self, sizes: list[int]) -> pd.DataFrame:
        return self._stack(terms.coverage, sizes)


class SentenceScorer(Topic):
    """Scores sentences with the statistics of a dataset's first training part.

    Lesson 5. ``score(documents)`` gives the table of sentences, and ``shade(post)`` also displays
    it. Figure: "shaded_post".
    """

    _plots: ClassVar[Plots] = {
        "shaded_post": lambda self: term_figures.plot_shaded_post(
            self.score([ENGLISH_POST]), self._k1, self._k2, self.dataset.name
        )
    }

    def __init__(self, lesson: Lesson, dataset: Dataset, k1: float, k2: float) -> None:
        super().__init__(lesson, dataset)
        train, self._k1, self._k2 = dataset.splits[0].train, k1, k2
        vectorizer = SentenceWeightVectorizer(k1=k1, k2=k2)
        self.score = vectorizer.fit(dataset.corpus[train], dataset.labels[train]).score_sentences

    def shade(self, post: tuple[str, str]) -> pd.DataFrame:
        scored = self.score([post])
        display(HTML(shaded_html(*post, scored, (scored["score"] - 1) / (self._k1 + self._k2))))
        return scored
