"""From a fitted categorizer to its file."""

from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from sentweight import __version__
from sentweight.categorizer.features.vectorizer import Vectorizer
from sentweight.categorizer.fitted import Fitted
from sentweight.categorizer.routing import Routing
from sentweight.categorizer.scorers.embeddings import EmbeddingScorer
from sentweight.categorizer.scorers.weights import Weights
from sentweight.categorizer.scorers.words import WordScorer
from sentweight.categorizer.sentences.measuring import Measurer
from sentweight.categorizer.storage.archive import FORMAT, VERSION, write_archive
from sentweight.categorizer.storage.checks import checked_labels


class _Part(NamedTuple):
    """Some fields of the header, and some arrays."""

    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def __or__(self, other: "_Part") -> "_Part":
        return _Part(self.header | other.header, self.arrays | other.arrays)


def write_model(path: str | PathLike[str], fitted: Fitted) -> None:
    content = _facts(fitted) | _routing(fitted.model.routing)
    for scorer in fitted.model.scorers:
        content |= _SCORERS[scorer.kind](scorer)
    write_archive(path, content.header, content.arrays)


def _facts(fitted: Fitted) -> _Part:
    """All but the scorers and routing."""
    classes = [_plain(label) for label in fitted.classes]
    checked_labels(classes)
    class_weight = fitted.settings["class_weight"]
    if isinstance(class_weight, dict):  # JSON's keys would all be strings
        class_weight = [[_plain(label), float(weight)] for label, weight in class_weight.items()]
    trained_on = fitted.trained_on
    header = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": __version__,
        "language": fitted.language,
        "fields": fitted.fields,
        "columns": fitted.columns,
        "classes": classes,
        "settings": fitted.settings | {"class_weight": class_weight},
        "used_unlabelled": fitted.model.used_unlabelled,
        "head": {"name": fitted.head.name} | fitted.head.record(),
        "documents": None if trained_on is None else len(trained_on),
        "encoder": None,
    }
    return _Part(header, {} if trained_on is None else {"documents.u64": trained_on})


def _routing(routing: Routing | None) -> _Part:
    if routing is None:
        return _Part({"routing": None}, {})
    fields = routing._asdict()
    misses = fields.pop("misses")
    header = {name: np.asarray(value).tolist() for name, value in fields.items()}
    if misses is None:
        return _Part({"routing": header}, {})
    header["categories"] = {
        "sizes": misses.sizes.tolist(),
        "design_effects": misses.design_effects.tolist(),
        "misses": misses.lost(threshold=0).tolist(),
    }
    numbers = np.stack([misses.confidences, misses.probabilities])
    return _Part({"routing": header}, {"misses.f32": numbers})


def _words(words: WordScorer) -> _Part:
    header = {
        "intercepts": words.intercepts.tolist(),
        "blank_scores": words.blank_scores.tolist(),
        "top_terms": words.top_terms,
    }
    vectorizer = words.vectorizer
    return (
        _vectorizer(vectorizer)
        | _measurer(vectorizer.measurer)
        | _weights(words.weights)
        | _Part(header, {})
    )


def _vectorizer(vectorizer: Vectorizer) -> _Part:
    header = {
        "analyser": "scripts" if vectorizer.rules.by_script else "words",
        "piece_lengths": vectorizer.rules.piece_lengths,
        "pieces_alone": vectorizer.rules.pieces_alone,
        "measure_weights": dict(vectorizer.weights),
        "terms": len(vectorizer.lexicon),
        "family_lengths": vectorizer.scaling.lengths.tolist(),
        "family_paddings": vectorizer.scaling.paddings.tolist(),
    }
    arrays = {
        "keys.u64": vectorizer.lexicon.keys,
        "idf.f32": vectorizer.idf,
        "factors.f32": vectorizer.scaling.factors,
    }
    return _Part(header, arrays)


def _measurer(measurer: Measurer) -> _Part:
    own = _Part({"own_measures": measurer.own.record() if measurer.own else {}}, {})
    if measurer.evidence is None:
        return own | _Part({"evidence_terms": None}, {})
    arrays = {
        "evidence_keys.u64": measurer.evidence.lexicon.keys,
        "evidence.f32": measurer.evidence.coefficients,
    }
    return own | _Part({"evidence_terms": len(measurer.evidence.lexicon)}, arrays)


def _weights(weights: Weights) -> _Part:
    cells = weights.cells
    if not sparse.issparse(cells):
        return _Part({}, {"weights.f32": cells})
    arrays = {
        "row_lengths.u32": np.diff(cells.indptr),
        "columns.u32": cells.indices,
        "cells.f16": cells.data,
        "of_terms.f32": weights.of_terms,
        "of_categories.f32": weights.of_categories,
    }
    return _Part({"cells": cells.nnz, "rank": weights.rank}, arrays)


def _embeddings(scorer: EmbeddingScorer) -> _Part:
    header = {
        "encoder": scorer.encoder.record(),
        "window_unit": scorer.window_unit,
        "neighbours": len(scorer.neighbours.categories),
        "shares": scorer.multipliers.tolist(),
    }
    arrays = {
        "meaning.f32": scorer.svm,
        "whitening.f32": scorer.neighbours.whitening,
        "neighbours.f16": scorer.neighbours.vectors,
        "categories.i32": scorer.neighbours.categories,
    }
    return _Part(header, arrays)


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, np.generic) else label


_SCORERS: dict[str, Any] = {WordScorer.kind: _words, EmbeddingScorer.kind: _embeddings}
