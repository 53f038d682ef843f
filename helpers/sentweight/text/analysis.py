"""Choosing a preprocessor and running it over a corpus."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sentweight._options import check_choice
from sentweight._parallel import map_in_threads
from sentweight._progress import progress
from sentweight.text import cache
from sentweight.text.corpus import AnalysedCorpus, concatenate
from sentweight.text.documents import Documents, as_documents, detect_language
from sentweight.text.english import analyse_english
from sentweight.text.korean import analyse_korean
from sentweight.text.korean.taggers import check_installed
from sentweight.text.own_analyzer import AnalyzerFunction, apply_analyzer
from sentweight.text.settings import PAPER_PARTS, PAPER_TERMS, TermSettings, term_settings

TAGGER_LANGUAGES = {"brill": "en", "mecab": "ko", "komoran": "ko", "okt": "ko", "kiwi": "ko"}
_DEFAULT_TAGGERS = {"en": "brill", "ko": "mecab"}
_CACHED_FROM_CHARACTERS = 10_000


@dataclass(frozen=True)
class Preprocessor:
    """A tagger's name and settings, or the user's function in their place."""

    tagger: str | None = None
    function: AnalyzerFunction | None = None
    settings: TermSettings = PAPER_TERMS

    @property
    def language(self) -> str | None:
        return TAGGER_LANGUAGES.get(self.tagger or "")

    def __call__(self, X: Any) -> AnalysedCorpus:
        """Analyse ``X``, unless this preprocessor already has."""
        if isinstance(X, AnalysedCorpus) and X.preprocessor == self:
            return X
        refuse_own_analysis(X, self.function, self.settings)
        documents = as_documents(X)
        if self.tagger is not None:
            check_installed(self.tagger)  # the same advice with a warm cache as with a cold one
        if self.tagger is None or documents.n_characters < _CACHED_FROM_CHARACTERS:
            corpus = concatenate(self._analyse_batches(documents), documents)
            return replace(corpus, preprocessor=self)
        path = cache.corpus_path(documents, self.tagger, self.settings)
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
            return (apply_analyzer(self.function, batch) for batch in shown)
        if self.tagger == "brill":
            analyse_batch = partial(analyse_english, settings=self.settings)
            return map_in_threads(analyse_batch, documents.batches(2_000_000))
        return analyse_korean(list(documents.batches(40_000)), str(self.tagger), self.settings)


def analyse(
    X: Any,
    language: str = "auto",
    tagger: str | None = None,
    analyzer: AnalyzerFunction | None = None,
    parts_of_speech: Collection[str] = PAPER_PARTS,
    stop_words: Collection[str] | None = None,
    user_words: Collection[str] = (),
) -> AnalysedCorpus:
    """Split and tag documents once. The result can be indexed, and used as ``X`` anywhere.

    The arguments are those of :class:`SentenceWeightVectorizer`. The result has a length, and takes
    an index, slice, mask or list of rows; its attributes are internal. An estimator with another
    tagger analyses its text again. A corpus made with your own ``analyzer``, ``parts_of_speech``,
    ``stop_words`` or ``user_words`` passes them on to an estimator that sets none, and is refused
    by one that sets others.

    >>> analyse([("Noisy brakes", "The pads squeal. Thanks!")]).sentence_terms()
    [['brakes'], ['pads', 'squeal'], ['thanks']]
    """
    X = X if isinstance(X, AnalysedCorpus) else as_documents(X)
    settings = term_settings(parts_of_speech, stop_words, user_words)
    return choose_preprocessor(X, language, tagger, analyzer, settings)(X)


def choose_preprocessor(
    X: AnalysedCorpus | Documents,
    language: str,
    tagger: str | None,
    analyzer: AnalyzerFunction | None,
    settings: TermSettings = PAPER_TERMS,
) -> Preprocessor:
    """Settle the open options: by an analysed corpus's own preprocessor, or else by the text."""
    if analyzer is not None:
        if not callable(analyzer):
            raise ValueError(f"analyzer must be a function from text to sentences: {analyzer!r}.")
        if settings != PAPER_TERMS:
            raise ValueError(
                f"An analyzer chooses its own terms, so {_differences(settings, PAPER_TERMS)} "
                "would have no effect. Apply that in your function, or leave out analyzer."
            )
        return Preprocessor(function=analyzer)
    earlier = X.preprocessor if isinstance(X, AnalysedCorpus) else None
    if earlier and settings == PAPER_TERMS:
        settings = earlier.settings
    check_choice("language", language, ("auto", *_DEFAULT_TAGGERS))
    if tagger is not None:
        check_choice("tagger", tagger, TAGGER_LANGUAGES)
        if language not in ("auto", TAGGER_LANGUAGES[tagger]):
            raise ValueError(f"The tagger {tagger!r} does not read the language {language!r}.")
        return Preprocessor(tagger, settings=settings)
    if earlier and language in ("auto", earlier.language):
        if earlier.function is None:
            return Preprocessor(earlier.tagger, settings=settings)
        if settings == PAPER_TERMS:
            return earlier
    if language == "auto":
        language = detect_language(as_documents(X))
    return Preprocessor(_DEFAULT_TAGGERS[language], settings=settings)


def refuse_own_analysis(
    X: Any, instead: AnalyzerFunction | None = None, settings: TermSettings = PAPER_TERMS
) -> None:
    """Raise rather than drop a user's settings or analyzer. A clone of that analyzer will do."""
    if not isinstance(X, AnalysedCorpus) or X.preprocessor is None:
        return
    if X.preprocessor.settings not in (PAPER_TERMS, settings):
        names = _differences(X.preprocessor.settings, settings)
        raise ValueError(
            f"This corpus was analysed with other {names} than the estimator's. "
            "Pass the documents themselves, or use the same settings in both."
        )
    used = X.preprocessor.function
    if used and getattr(used, "__code__", type(used)) != getattr(
        instead, "__code__", type(instead)
    ):
        raise ValueError(
            f"This corpus was analysed by {getattr(used, '__name__', 'your analyzer')}, but the "
            "estimator finds its terms in another way. Pass the documents themselves, or use a "
            "SentenceWeightVectorizer that has no other tagger, language, analyzer or settings."
        )


def _differences(first: TermSettings, second: TermSettings) -> str:
    return " and ".join(name for name, value in vars(first).items() if value != vars(second)[name])
