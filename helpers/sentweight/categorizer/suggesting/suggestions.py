"""From documents and names to a table of suggestions."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from sentweight.categorizer.sentences.window import window_texts
from sentweight.categorizer.suggesting.names import category_texts
from sentweight.indexing.encoder import Encoder
from sentweight.text import analyse_words, as_documents


def suggest_labels(
    X: Any, categories: Iterable[str] | Mapping[str, str], encoder: Any = None
) -> pd.DataFrame:
    """Suggest a category for each document: the columns suggested, score and sentence."""
    texts = category_texts(categories)
    documents = as_documents(X)
    corpus = analyse_words(documents, by_script=True)
    table = corpus.sentence_table()
    vectorizer = TfidfVectorizer(preprocessor=str.lower, token_pattern=r"(\w{2,5})\w*")
    vectorizer.fit([*table["text"], *texts.values()])
    matches = (
        vectorizer.transform(table["text"]) @ vectorizer.transform(texts.values()).T
    ).toarray()
    scores = np.add.reduceat(matches, corpus.document_offsets[:-1])
    if encoder is not None:
        model = Encoder(encoder)
        embeddings = model.embed(window_texts(documents, model.window))
        scores = (embeddings @ model.embed(list(texts.values())).T).clip(0)
    names = np.array(list(texts), object)
    if unmatched := names[~scores.any(axis=0)].tolist():
        warnings.warn(f"No document matches {', '.join(map(repr, unmatched))}.", stacklevel=2)
    best, known = scores.argmax(axis=1), scores.any(axis=1)
    table["match"] = matches[np.arange(len(table)), best[table["document"]]]
    sentences = table["text"][table.groupby("document")["match"].idxmax()]
    index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
    return pd.DataFrame(
        {
            "suggested": pd.Series(np.where(known, names[best], None), index, object),
            "score": scores.max(axis=1),
            "sentence": np.where(known, sentences, ""),
        }
    )
