"""The evaluation protocol: a dataset, its folds, and its validation documents."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from sentweight._labels import encode_labels
from sentweight.datasets.named import SAMPLE_CORPORA
from sentweight.text import AnalysedCorpus, analyse, as_documents, detect_language
from sentweight.text.settings import PAPER_TERMS, TermSettings
from sentweight.validation.splits import N_FOLDS, TrainTestRows, hold_out, stratified_folds


def has_own_split(documents: pd.DataFrame) -> bool:
    return "split" in documents and set(documents["split"]) == {"train", "test"}


@dataclass(frozen=True, eq=False)
class Dataset:
    """A labelled corpus, with its analysis and its splits made on first use."""

    name: str
    documents: pd.DataFrame
    korean_tagger: str = "mecab"
    seed: int = 0
    terms: TermSettings = PAPER_TERMS

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self.documents):,} documents>"

    @property
    def is_sample(self) -> bool:
        return self.name in SAMPLE_CORPORA

    @cached_property
    def language(self) -> str:
        return detect_language(as_documents(self.documents))

    @property
    def tagger(self) -> str:
        return self.korean_tagger if self.language == "ko" else "brill"

    @property
    def analysis_settings(self) -> dict[str, Any]:
        """The arguments with which ``analyse``, a vectorizer or a pipeline finds the same terms."""
        return {"tagger": self.tagger, **asdict(self.terms)}

    @cached_property
    def corpus(self) -> AnalysedCorpus:
        return analyse(self.documents, **self.analysis_settings)

    @cached_property
    def categories(self) -> np.ndarray:
        """The sorted category names."""
        labels = self.documents["label"].explode()  # a document may have several
        return encode_labels(labels.infer_objects(), len(labels))[0]

    @cached_property
    def labels(self) -> np.ndarray:
        """Each document's place in ``categories``."""
        return encode_labels(self.documents["label"], len(self.documents))[1]

    @property
    def protocol(self) -> str:
        if has_own_split(self.documents):
            return "its own train/test split"
        return "five 70/30 splits" if self.language == "ko" else "five stratified folds"

    @cached_property
    def splits(self) -> list[TrainTestRows]:
        """The corpus's own split if it has one; otherwise the paper's protocol for its language."""
        if has_own_split(self.documents):
            is_test = (self.documents["split"] == "test").to_numpy()
            return [TrainTestRows(np.flatnonzero(~is_test), np.flatnonzero(is_test))]
        if self.language == "ko":
            return [hold_out(self.labels, 0.3, self.seed + repeat) for repeat in range(N_FOLDS)]
        return stratified_folds(self.labels, self.seed)

    @cached_property
    def validation(self) -> TrainTestRows:
        """The first training part, with a quarter held out: 4,000 of the paper's 16,000."""
        rows = self.splits[0].train
        inner = hold_out(self.labels[rows], 0.25, self.seed)
        return TrainTestRows(rows[inner.train], rows[inner.test])
