"""From a file to a fitted categorizer, with a check of every size and number."""

import zipfile
import zlib
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from sentweight import __version__
from sentweight.categorizer.familiarity import STEPS, Support
from sentweight.categorizer.features.scaling import Scaling
from sentweight.categorizer.features.terms import LONGEST_PIECE, Family, Lexicon, TermRules
from sentweight.categorizer.features.vectorizer import Vectorizer
from sentweight.categorizer.fitted import Fitted
from sentweight.categorizer.heads import HEADS, Head
from sentweight.categorizer.model import Model
from sentweight.categorizer.protection import Misses
from sentweight.categorizer.routing import Routing
from sentweight.categorizer.scorers.base import Scorer
from sentweight.categorizer.scorers.embeddings import MOST_NEIGHBOURS, EmbeddingScorer, Neighbours
from sentweight.categorizer.scorers.weights import Weights
from sentweight.categorizer.scorers.words import WordScorer
from sentweight.categorizer.sentences.evidence import PLACE_FEATURES, EvidenceModel
from sentweight.categorizer.sentences.measuring import Measurer
from sentweight.categorizer.sentences.own_measures import OwnMeasures
from sentweight.categorizer.sentences.weighting import PLAIN_MEASURES, MeasureWeights
from sentweight.categorizer.sentences.window import WINDOW_UNITS
from sentweight.categorizer.storage.archive import VERSION, Archive, UnreadableModel, check_size
from sentweight.categorizer.storage.checks import (
    checked_count,
    checked_labels,
    checked_names,
    checked_number,
    checked_numbers,
    in_range,
    require,
)
from sentweight.categorizer.storage.migration import upgraded
from sentweight.indexing.encoder import Encoder
from sentweight.text.naming import LABEL_COPIES
from sentweight.text.scripts import Script

Header = dict[str, Any]
# What reading a damaged zip or its JSON can raise. RuntimeError: a password, or deep nesting.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    TypeError,
    ValueError,
)


def read_model(path: str | PathLike[str], encoder: Any = None, measures: Any = None) -> Fitted:
    """What a file holds; with the encoder that it names, or this one, and a user's measures."""
    with Path(path).open("rb") as file:
        if file.read(2) != b"PK":
            raise ValueError(f"{path} is not a sentweight model.")
        try:
            with zipfile.ZipFile(file) as zipped:
                archive = Archive(zipped)
                header = archive.header()
                _check_version(header["version"])
                header, archive = upgraded(header, archive)
                fitted = _fitted(header, archive)
        except UnreadableModel as error:
            raise ValueError(f"{path} {error}") from None
        except _DAMAGE as error:
            raise ValueError(
                f"{path} is truncated or damaged ({error}). Copy the model again, or retrain it."
            ) from error

    # Only now, so that a missing encoder or measure is not taken for damage to the file.
    if header["own_measures"]:
        fitted = _with_measures(fitted, OwnMeasures.from_record(header["own_measures"], measures))
    elif measures:
        raise ValueError(f"{path} was trained with no measures of yours, so it takes none.")
    if header["encoder"] is not None:
        return _with_encoder(fitted, Encoder.from_record(header["encoder"], encoder))
    if encoder is not None:
        raise ValueError(f"{path} was trained with no encoder, so it takes none.")
    return fitted


def _check_version(version: Any) -> None:
    require(type(version) is int and version >= 1, "no valid version")
    if version > VERSION:
        raise UnreadableModel(
            f"has model format {version}, newer than the format {VERSION} that sentweight "
            f"{__version__} reads. Upgrade sentweight."
        )


def _with_measures(fitted: Fitted, own: OwnMeasures) -> Fitted:
    words = fitted.model.words
    vectorizer = replace(words.vectorizer, measurer=replace(words.vectorizer.measurer, own=own))
    scorers = [replace(words, vectorizer=vectorizer), *fitted.model.scorers[1:]]
    return replace(fitted, model=replace(fitted.model, scorers=scorers))


def _with_encoder(fitted: Fitted, encoder: Encoder) -> Fitted:
    scorers = [
        replace(scorer, encoder=encoder) if isinstance(scorer, EmbeddingScorer) else scorer
        for scorer in fitted.model.scorers
    ]
    return replace(fitted, model=replace(fitted.model, scorers=scorers))


def _fitted(header: Header, archive: Archive) -> Fitted:
    require(header["language"] in ("en", "ko"), "unknown language")
    classes = checked_labels(header["classes"])
    head = HEADS[header["head"]["name"]].from_record(classes, header["head"])
    words = _words(header, archive, len(classes))
    scorers: list[Scorer] = [words]
    if header["encoder"] is not None:
        scorers.append(_embeddings(header, archive, head, words.vectorizer.measurer.evidence))
    routing = _routing(header["routing"], archive, scorers[-1].n_signs, len(head.classes))
    return Fitted(
        model=Model(scorers, head, routing, bool(header["used_unlabelled"])),
        language=header["language"],
        fields=checked_names(header["fields"], "fields"),
        columns=_columns(header["columns"]),
        settings=_settings(header["settings"], header["own_measures"]),
        trained_on=_trained_on(header["documents"], archive),
    )


def _columns(columns: Any) -> dict[str, Any]:
    require(isinstance(columns, dict), "no valid columns")
    for role in ("title", "body", "label", "fields", "evidence", LABEL_COPIES):
        checked_names(columns.get(role, []), "columns")
    require(type(columns.get("header", True)) is bool, "no valid columns")
    require(type(columns.get("label_separator", "")) is str, "no valid columns")
    return columns


def _settings(stored: Header, own_measures: dict[str, str]) -> dict[str, Any]:
    require(stored["sentence_weights"] in ("learned", "equal"), "no valid settings")
    require(isinstance(stored["evidence"], str | None), "no valid settings")
    require(list(stored["measure_weights"]) == list(own_measures), "no valid settings")
    return stored | {"class_weight": _class_weight(stored["class_weight"])}


def _class_weight(stored: Any) -> Any:
    if stored in (None, "balanced"):
        return stored
    return {label: checked_number(weight, least=0) for label, weight in stored}


def _trained_on(count: Any, archive: Archive) -> np.ndarray | None:
    if count is None:
        return None
    check_size(8 * checked_count(count, "documents"))
    return archive.array("documents.u64", count)


def _routing(
    stored: Header | None, archive: Archive, n_signs: int, n_categories: int
) -> Routing | None:
    if stored is None:
        return None
    quantiles = in_range(np.array(stored["quantiles"], float))
    require(quantiles.shape == (n_signs + 1, STEPS), "no valid familiarity")
    steps = len(stored["accuracies"])
    return Routing(
        quantiles=quantiles,
        confidences=checked_numbers(stored["confidences"], steps, least=0),
        accuracies=checked_numbers(stored["accuracies"], steps),
        held_out=int(stored["held_out"]),
        misses=_misses(stored.get("categories"), archive, n_categories),
        support=_support(stored.get("support")),
    )


def _support(stored: Any) -> Support | None:
    if stored is None:
        return None
    supports, confidences = stored
    return Support(checked_numbers(supports, STEPS), checked_numbers(confidences, STEPS, least=0))


def _misses(stored: Header | None, archive: Archive, n_categories: int) -> Misses | None:
    if stored is None:
        return None
    sizes = checked_numbers(stored["sizes"], n_categories, least=0).astype(int)
    counts = checked_numbers(stored["misses"], n_categories, least=0).astype(int)
    require((counts <= sizes).all(), "a category has more misses than documents")
    check_size(16 * counts.sum())
    confidences, probabilities = in_range(archive.array("misses.f32", 2, counts.sum()), least=0)
    return Misses(
        sizes=sizes,
        design_effects=checked_numbers(stored["design_effects"], n_categories, least=1),
        categories=np.repeat(np.arange(n_categories), counts),
        confidences=confidences,
        probabilities=probabilities,
    )


def _words(header: Header, archive: Archive, n_categories: int) -> WordScorer:
    n_terms = checked_count(header["terms"], "terms")
    weights = _weights(header, archive, n_terms, n_categories)  # first, as it checks the size
    top_terms = header["top_terms"]
    if top_terms is not None:
        top_terms = [[(str(term), float(weight)) for term, weight in each] for each in top_terms]
        require(len(top_terms) == n_categories, "no valid top terms")
    return WordScorer(
        vectorizer=_vectorizer(header, archive, n_terms),
        weights=weights,
        intercepts=checked_numbers(header["intercepts"], n_categories),
        blank_scores=checked_numbers(header["blank_scores"], n_categories),
        top_terms=top_terms,
    )


def _vectorizer(header: Header, archive: Archive, n_terms: int) -> Vectorizer:
    scaling = Scaling(
        factors=in_range(archive.array("factors.f32", n_terms), least=0),
        lengths=checked_numbers(header["family_lengths"], len(Family), least=0),
        paddings=checked_numbers(header["family_paddings"], len(Family), least=0),
    )
    return Vectorizer(
        rules=_rules(header),
        measurer=Measurer(_evidence(header["evidence_terms"], archive)),
        weights=_measure_weights(header),
        lexicon=_lexicon(archive, "keys.u64", n_terms),
        idf=in_range(archive.array("idf.f32", n_terms + 1), least=0),
        scaling=scaling,
    )


def _lexicon(archive: Archive, name: str, n_terms: int) -> Lexicon:
    keys = archive.array(name, n_terms)
    require((keys[1:] > keys[:-1]).all() and keys.all(), "the keys are out of order")
    lexicon = Lexicon(keys)
    require(lexicon.families.max(initial=0) < len(Family), "a key is of no family")
    return lexicon


def _rules(header: Header) -> TermRules:
    require(header["analyser"] in ("words", "scripts"), "unknown analyser")
    require(isinstance(header["piece_lengths"], dict), "no valid piece lengths")
    lengths = {script: tuple(sizes) for script, sizes in header["piece_lengths"].items()}
    for sizes in lengths.values():
        in_bounds = all(type(size) is int and 1 <= size <= LONGEST_PIECE for size in sizes)
        require(in_bounds and len(set(sizes)) == len(sizes), "no valid piece lengths")
    alone = tuple(header["pieces_alone"])
    require({*lengths, *alone} <= set(Script.__members__), "unknown script")
    return TermRules(lengths, alone, by_script=header["analyser"] == "scripts")


def _measure_weights(header: Header) -> MeasureWeights:
    stored, own = header["measure_weights"], header["own_measures"]
    require(isinstance(stored, dict) and isinstance(own, dict), "no valid measures")
    require(set(own.values()) <= {"", "position", "textrank"}, "no valid measures")
    known = {*PLAIN_MEASURES, *own, *["evidence"] * (header["evidence_terms"] is not None)}
    require(stored.keys() <= known, "a weight has no measure")
    return {name: checked_number(weight) for name, weight in stored.items()}


def _evidence(n_terms: Any, archive: Archive) -> EvidenceModel | None:
    if n_terms is None:
        return None
    check_size(12 * checked_count(n_terms, "terms"))
    coefficients = archive.array("evidence.f32", n_terms + len(PLACE_FEATURES) + 1)
    return EvidenceModel(_lexicon(archive, "evidence_keys.u64", n_terms), in_range(coefficients))


def _weights(header: Header, archive: Archive, n_terms: int, n_categories: int) -> Weights:
    if "cells" not in header:
        check_size(n_terms * (16 + 4 * n_categories))
        return Weights.of(in_range(archive.array("weights.f32", n_terms, n_categories)))

    n_cells = checked_count(header["cells"], "cells")
    rank = checked_count(header["rank"], "cells")
    check_size(20 * n_terms + 8 * n_cells + 4 * rank * (n_terms + n_categories))
    offsets = np.append(0, archive.array("row_lengths.u32", n_terms).cumsum(dtype=int))
    columns = archive.array("columns.u32", n_cells)
    fit_the_table = offsets[-1] == n_cells and columns.max(initial=0) < n_categories
    require(fit_the_table, "a weight has no place")
    values = in_range(archive.array("cells.f16", n_cells).astype(np.float32))
    cells = values, columns.astype(np.int32), offsets
    return Weights(
        cells=sparse.csr_matrix(cells, (n_terms, n_categories)),
        of_terms=in_range(archive.array("of_terms.f32", n_terms, rank)),
        of_categories=in_range(archive.array("of_categories.f32", rank, n_categories)),
    )


def _embeddings(
    header: Header, archive: Archive, head: Head, evidence: EvidenceModel | None
) -> EmbeddingScorer:
    """With the recorded encoder, which is neither loaded nor checked yet."""
    record = header["encoder"]
    is_named = all(isinstance(record[key], str | None) for key in ("name", "revision"))
    require(is_named, "no valid encoder")
    require(isinstance(record["window"], int | None), "no valid window")
    require(header["window_unit"] in WINDOW_UNITS, "unknown unit of the window")
    n_dimensions = len(checked_numbers(record["probe"], len(record["probe"])))
    n_categories = len(head.classes)
    count = checked_count(header["neighbours"], "neighbours")
    require(0 < count <= MOST_NEIGHBOURS, "no valid number of neighbours")
    check_size(4 * (n_dimensions + 1) * (n_categories + n_dimensions + count))

    categories = archive.array("categories.i32", count)
    in_table = 0 <= categories.min() <= categories.max() < n_categories
    require(in_table, "a neighbour has no category")
    vectors = archive.array("neighbours.f16", count, n_dimensions)
    require((np.abs(vectors) <= 1).all(), "a number is out of range")
    whitening = in_range(archive.array("whitening.f32", n_dimensions + 1, n_dimensions))
    return EmbeddingScorer(
        encoder=Encoder(record["name"] or "an object"),
        svm=in_range(archive.array("meaning.f32", n_dimensions + 1, n_categories)),
        neighbours=Neighbours(whitening, vectors, categories),
        multipliers=checked_numbers(header["shares"], 2, least=0),
        centred=head.categories_compete,
        window_unit=header["window_unit"],
        evidence=evidence,
    )
