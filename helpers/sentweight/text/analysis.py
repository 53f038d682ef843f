"""Choosing a preprocessor and running it over a corpus."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from sentweight._options import check_choice
from sentweight._parallel import map_in_threads
from sentweight._progress import progress
from sentweight.text import cache
from sentweight.text.corpus import AnalysedCorpus, concatenate, number_keys, offsets_of
from sentweight.text.documents import Documents, as_documents, detect_language
from sentweight.text.english import analyse_english
from sentweight.text.java import konlpy_available, start_java
from sentweight.text.korean import analyse_korean
from sentweight.text.sentences import SentenceKind

AnalyzerFunction = Callable[[str], Iterable[Iterable[str]]]

TAGGER_LANGUAGES = {"brill": "en", "mecab": "ko", "komoran": "ko", "okt": "ko"}
_DEFAULT_TAGGERS = {"en": "brill", "ko": "mecab"}
_CACHED_FROM_CHARACTERS = 10_000


@dataclass(frozen=True)
class Preprocessor:
    """A tagger's name, or the user's function in its place."""

    tagger: str | None = None
    function: AnalyzerFunction | None = None

    @property
    def language(self) -> str | None:
        return TAGGER_LANGUAGES.get(self.tagger or "")

    def __call__(self, X: Any) -> AnalysedCorpus:
        """Analyse ``X``, unless this preprocessor already has."""
        if isinstance(X, AnalysedCorpus) and X.preprocessor == self:
            return X
        refuse_own_analysis(X, self.function)
        documents = as_documents(X)
        if self.tagger in ("komoran", "okt") and not konlpy_available():
            start_java(self.tagger)  # raises the same advice with a warm cache as with a cold one
        if self.tagger is None or documents.n_characters < _CACHED_FROM_CHARACTERS:
            corpus = concatenate(self._analyse_batches(documents), documents)
            return replace(corpus, preprocessor=self)
        path = cache.corpus_path(documents, self.tagger)
        if (cached := cache.load_corpus(path, documents)) is not None:
            return replace(cached, preprocessor=self)
        parts = []
        with progress(description=f"Tagging ({self.tagger})", total=len(documents)) as bar:
            for part in self._analyse_batches(documents):
                parts.append(part)
                bar.update(len(part))
        corpus = concatenate(parts, documents)
        cache.store_corpus(path, corpus)
        return replace(corpus, preprocessor=self)

    def _analyse_batches(self, documents: Documents) -> Iterator[AnalysedCorpus]:
        if self.function is not None:
            batches = list(documents.batches(200_000))
            shown = progress(batches, description="Analysing") if len(batches) > 1 else batches
            return (_apply_function(self.function, batch) for batch in shown)
        if self.tagger == "brill":
            return map_in_threads(analyse_english, documents.batches(2_000_000))
        return analyse_korean(list(documents.batches(40_000)), str(self.tagger))


def analyse(
    X: Any,
    language: str = "auto",
    tagger: str | None = None,
    analyzer: AnalyzerFunction | None = None,
) -> AnalysedCorpus:
    """Split and tag documents once. The result can be indexed, and used as ``X`` anywhere.

    The arguments are those of :class:`SentenceWeightVectorizer`. The result has a length, and takes
    an index, slice, mask or list of rows; its attributes are internal. An estimator with another
    tagger analyses its text again. A corpus from your own ``analyzer`` is used as it is, or refused
    by an estimator that would find other terms.

    >>> analyse([("Noisy brakes", "The pads squeal. Thanks!")]).sentence_terms()
    [['brakes'], ['pads', 'squeal'], ['thanks']]
    """
    X = X if isinstance(X, AnalysedCorpus) else as_documents(X)
    return choose_preprocessor(X, language, tagger, analyzer)(X)


def choose_preprocessor(
    X: AnalysedCorpus | Documents,
    language: str,
    tagger: str | None,
    analyzer: AnalyzerFunction | None,
) -> Preprocessor:
    """Settle the open options: by an analysed corpus's own preprocessor, or else by the text."""
    if analyzer is not None:
        if not callable(analyzer):
            raise ValueError(f"analyzer must be a function from text to sentences: {analyzer!r}.")
        return Preprocessor(function=analyzer)
    check_choice("language", language, ("auto", *_DEFAULT_TAGGERS))
    if tagger is not None:
        check_choice("tagger", tagger, TAGGER_LANGUAGES)
        if language not in ("auto", TAGGER_LANGUAGES[tagger]):
            raise ValueError(f"The tagger {tagger!r} does not read the language {language!r}.")
        return Preprocessor(tagger)
    if (
        isinstance(X, AnalysedCorpus)
        and X.preprocessor
        and language in ("auto", X.preprocessor.language)
    ):
        return X.preprocessor
    if language == "auto":
        language = detect_language(as_documents(X))
    return Preprocessor(_DEFAULT_TAGGERS[language])


def refuse_own_analysis(X: Any, instead: AnalyzerFunction | None = None) -> None:
    """Raise rather than drop the work of a user's analyzer. A clone of that analyzer will do."""
    used = getattr(X.preprocessor, "function", None) if isinstance(X, AnalysedCorpus) else None
    if used and getattr(used, "__code__", type(used)) != getattr(
        instead, "__code__", type(instead)
    ):
        raise ValueError(
            f"This corpus was analysed by {getattr(used, '__name__', 'your analyzer')}, but the "
            "estimator finds its terms in another way. Pass the documents themselves, or use a "
            "SentenceWeightVectorizer that has no other tagger, language or analyzer."
        )


def _apply_function(function: AnalyzerFunction, documents: Documents) -> AnalysedCorpus:
    sentences, lengths = [], []
    for title, body in zip(documents.titles, documents.bodies, strict=True):
        body_sentences = _checked_sentences(function, body)
        sentences += [list(chain(*_checked_sentences(function, title))), *body_sentences]
        lengths.append(1 + len(body_sentences))
    term_ids, vocabulary = number_keys(chain.from_iterable(sentences))
    document_offsets = offsets_of(lengths)
    kinds = np.full(len(sentences), SentenceKind.BODY, np.uint8)
    kinds[document_offsets[:-1]] = SentenceKind.TITLE
    return AnalysedCorpus(
        documents,
        vocabulary,
        term_ids,
        offsets_of([len(sentence) for sentence in sentences]),
        document_offsets,
        np.full((len(sentences), 2), -1, np.int32),
        kinds,
    )


def _checked_sentences(function: AnalyzerFunction, text: str) -> list[list[str]]:
    result = function(text) if text else []
    sentences = list(result) if isinstance(result, Iterable) else [""]
    if any(isinstance(sentence, str) for sentence in sentences):
        raise ValueError("analyzer must return a list of sentences, each a list of terms.")
    return [list(map(str, sentence)) for sentence in sentences]
