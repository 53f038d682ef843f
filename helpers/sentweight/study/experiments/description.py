"""What an analysed corpus holds, before any classifier sees it."""

import numpy as np
import pandas as pd

from sentweight.study.experiments.protocol import Dataset
from sentweight.text import AnalysedCorpus, SentenceKind


def term_counts(corpus: AnalysedCorpus) -> pd.Series:
    """The occurrences of each term, commonest first and then by spelling."""
    counts = pd.Series(
        np.bincount(corpus.term_ids, minlength=len(corpus.vocabulary)), corpus.vocabulary
    )
    return counts[counts > 0].sort_index().sort_values(ascending=False, kind="stable")


def sentence_kinds(dataset: Dataset) -> pd.DataFrame:
    """The sentences that have a term, and the terms' occurrences, in each part of a document."""
    corpus = dataset.corpus
    lengths = np.diff(corpus.sentence_offsets)
    terms = np.bincount(corpus.kinds, lengths, len(SentenceKind)).astype(int)
    return pd.DataFrame(
        {
            "corpus": dataset.name,
            "kind": [kind.name.lower() for kind in SentenceKind],
            "sentences": np.bincount(corpus.kinds[lengths > 0], minlength=len(SentenceKind)),
            "occurrences": terms,
            "per_cent": 100 * terms / max(terms.sum(), 1),
        }
    ).drop(index=SentenceKind.FIELD)  # the study reads text alone


def echoed_title_share(corpus: AnalysedCorpus) -> float:
    """The per cent of the titles' terms that their bodies repeat, where there is a body.

    >>> from sentweight.text import analyse_words
    >>> echoed_title_share(analyse_words([("oil leak", "Oil."), ("leak", "")]))
    50.0
    """
    sentences = np.repeat(np.arange(corpus.n_sentences), np.diff(corpus.sentence_offsets))
    documents, in_title = (
        corpus.sentence_documents[sentences],
        corpus.is_title[sentences],
    )
    keys = documents * len(corpus.vocabulary) + corpus.term_ids
    titles = keys[in_title & np.isin(documents, documents[~in_title])]
    return 100 * float(np.isin(titles, keys[~in_title]).mean()) if len(titles) else float("nan")
