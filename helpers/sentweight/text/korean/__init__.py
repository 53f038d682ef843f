"""Korean content words: by default nouns, verb stems, and words in Latin script or Hanja."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from sentweight._parallel import map_in_threads, worker_count
from sentweight.text.corpus import AnalysedCorpus, from_split, number_keys
from sentweight.text.documents import Documents
from sentweight.text.korean.terms import term_finder
from sentweight.text.offsets import offsets_of
from sentweight.text.sentences import split_documents
from sentweight.text.settings import PAPER_TERMS, TermSettings

# Below this many batches, starting processes costs MeCab more than it saves.
_BATCHES_FOR_PROCESSES = 24


def content_words(sentence: str, tagger: str) -> list[str]:
    """The terms of a composed sentence, under the default settings.

    >>> content_words("도서관에서 Linux 책을 빌렸다", "mecab")
    ['도서관', 'linux', '책', '빌리']
    """
    return term_finder(tagger, PAPER_TERMS)(sentence)


def analyse_korean(
    batches: Sequence[Documents], tagger: str, settings: TermSettings = PAPER_TERMS
) -> Iterator[AnalysedCorpus]:
    """Split and tag each batch, on all cores."""
    term_finder(tagger, settings)  # fail, or start Java, before any worker does
    splits = [split_documents(batch) for batch in batches]
    tagged: Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]
    if tagger != "mecab":
        # Java calls release the GIL, and a JVM does not survive a fork.
        tagged = map_in_threads(lambda split: _tag(split.texts(), tagger, settings), splits)
    elif len(batches) < _BATCHES_FOR_PROCESSES:
        tagged = (_tag(split.texts(), tagger, settings) for split in splits)
    else:
        from joblib import Parallel, delayed

        processes = Parallel(worker_count(), return_as="generator", batch_size=1)
        tagged = processes(delayed(_tag)(split.texts(), tagger, settings) for split in splits)
    for split, terms in zip(splits, tagged, strict=True):
        yield from_split(split, *terms)


def _tag(
    sentences: list[str], tagger: str, settings: TermSettings
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    find_terms = term_finder(tagger, settings)
    known = {sentence: find_terms(sentence) for sentence in set(sentences)}
    terms = [known[sentence] for sentence in sentences]
    term_ids, vocabulary = number_keys(chain.from_iterable(terms))
    return vocabulary, term_ids, offsets_of([len(words) for words in terms])
