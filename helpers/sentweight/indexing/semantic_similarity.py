"""The paper's Sim, by meaning."""

from typing import Any

import numpy as np
import pandas as pd

from sentweight.indexing.encoder import Encoder


class SemanticSimilarity:
    """A measure: the cosine of a sentence's embedding with its title's, or 0 if that is negative.

    The title has 1, and in a document with no title every sentence has 0.

    Parameters
    ----------
    encoder : str, path or object
        A sentence-transformers name or folder, or any object with ``encode(list of texts)``.
    """

    def __init__(self, encoder: Any) -> None:
        self.encoder, self._encoder = encoder, Encoder(encoder)

    def __repr__(self) -> str:
        return f"SemanticSimilarity({self.encoder!r})"

    def __deepcopy__(self, memo: Any) -> "SemanticSimilarity":
        return self  # it learns nothing, and a copy of the encoder could take gigabytes

    def __sklearn_clone__(self) -> "SemanticSimilarity":
        return SemanticSimilarity(self.encoder)

    def fit(self, sentences: pd.DataFrame, labels: np.ndarray) -> "SemanticSimilarity":
        """Learns nothing, but takes the encoder that the name or folder holds now."""
        self._encoder = Encoder(self.encoder)
        return self

    def __call__(self, sentences: pd.DataFrame) -> np.ndarray:
        documents, is_title = sentences["document"].to_numpy(), sentences["sentence"] == 0
        titles = pd.Index(documents[is_title]).get_indexer(documents)
        texts = np.array([" ".join(text.split()) for text in sentences["text"]], dtype=object)
        titled, cosines = titles >= 0, np.zeros(len(sentences))
        vectors = self._encoder.embed(texts[titled].tolist())
        of_titles = vectors[is_title[titled]][titles[titled]]
        cosines[titled] = np.einsum("sd,sd->s", vectors, of_titles)
        return cosines.clip(0, 1)
