"""TextCategorizer as a scikit-learn classifier."""

from collections.abc import Iterator, Sequence
from copy import copy
from os import PathLike
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sentweight._options import check_choice
from sentweight.categorizer.design import Design
from sentweight.categorizer.features.records import as_records, field_names, unseen
from sentweight.categorizer.fitted import Fitted
from sentweight.categorizer.heads import head_for
from sentweight.categorizer.sentences.marks import read_passages
from sentweight.categorizer.sentences.measuring import Guidance
from sentweight.categorizer.sentences.own_measures import given_weights
from sentweight.categorizer.storage.reading import read_model
from sentweight.categorizer.storage.writing import write_model
from sentweight.categorizer.training import Task, train
from sentweight.indexing.encoder import Encoder
from sentweight.text import detect_language
from sentweight.text.documents import remembered_columns


class TextCategorizer(ClassifierMixin, BaseEstimator):
    """The most accurate classifier here: good with no settings, calibrated, and explained.

    A linear model over words, pairs of words and pieces of words, each occurrence counting as
    much as its sentence matters. docs/categorizer.md gives the method and its measurements.

    Parameters
    ----------
    language : "auto", "en" or "ko"
        Only recorded: terms are chosen by the script of each stretch of text, in any language.
    fields : list of str
        Columns of ``X`` that hold categories, such as a product or a channel.
    encoder : str, path, object or None
        A sentence-transformers name or folder, or any object with ``encode(list of texts)``.
        What it makes of each document is blended with the words, as far as that helps.
    class_weight : None, "balanced" or dict
        How much each category counts. "balanced" favours the rare ones.
    sentence_weights : "learned" or "equal"
        Whether held-out threads decide what the title, the opening, the ending, Sim and each kind
        of sentence weigh; or every sentence, the title too, counts once.
    measures : list
        Further measures of a sentence, as for ``SentenceWeightVectorizer``: each a pair of a
        measure and its weight, or a measure alone, whose weight is then learned.
    evidence : str or None
        A column of ``X`` with the passages that decided a training document's label: a list, or
        one a line, or nothing. The model learns what such a sentence looks like. Only ``fit``
        reads it.

    Attributes
    ----------
    classes_ : ndarray
        The categories, sorted.
    language_ : str
        "ko" for Korean, and otherwise "en".
    used_unlabelled_ : bool
        Whether ``fit`` kept what it learned from unlabelled documents.
    sentence_weights_ : Series
        What each measure came to weigh.
    measures_ : dict
        The ``measures`` by name, fitted if they can be: what ``load`` asks for.
    columns_ : dict
        The columns of text that it was trained on, which it prefers from then on.

    Examples
    --------
    >>> X = [("Engine noise", "The engine stalls."), ("Orbit", "The orbit decays.")]
    >>> model = TextCategorizer().fit(X, ["cars", "space"])
    >>> model.predict(["Two engines stalled.", "A low orbit."]).tolist()
    ['cars', 'space']
    >>> model.explain(["A low orbit."]).loc[0, ["predicted", "term"]].tolist()
    ['space', 'orbit']
    """

    def __init__(
        self,
        language: str = "auto",
        fields: Sequence[str] = (),
        encoder: Any = None,
        class_weight: str | dict[Any, float] | None = None,
        sentence_weights: str = "learned",
        measures: Sequence[Any] = (),
        evidence: str | None = None,
    ) -> None:
        self.language = language
        self.fields = fields
        self.encoder = encoder
        self.class_weight = class_weight
        self.sentence_weights = sentence_weights
        self.measures = measures
        self.evidence = evidence

    def fit(self, X: Any, y: Any, sample_weight: Any = None, unlabelled: Any = None) -> Self:
        """Learn from labelled documents. The same documents, in any order, give the same model.

        For several labels, ``y`` is a list for each document or an indicator table.
        ``sample_weight`` says how much each document counts beside the others.
        It also learns from the ``unlabelled`` ones, if held-out labels show that this helps.
        """
        check_choice("language", self.language, ("auto", "en", "ko"))
        check_choice("sentence_weights", self.sentence_weights, ("learned", "equal"))
        if self.evidence is not None and self.sentence_weights == "equal":
            raise ValueError('Evidence weights sentences, so it needs sentence_weights="learned".')
        design = self._design()
        y = list(y) if isinstance(y, Iterator) else y
        head_type = head_for(y)
        if unlabelled is not None and not head_type.can_self_train:
            raise ValueError("Unlabelled documents can be used only when each has one label.")

        # Read the documents and their labels.
        fields = field_names(self.fields)
        passages = None if self.evidence is None else read_passages(X, self.evidence)
        columns = remembered_columns(X, fields, y, self.evidence)
        records = as_records(X, fields, columns, training=True)
        head, rows, targets = head_type.read_labels(
            y, len(records), sample_weight, self.class_weight
        )

        # Sort them, so that their order cannot matter.
        last_keys = [] if passages is None else [passages.iloc[rows]]
        order = records[rows].order(*targets.sort_keys(), *last_keys)
        records, targets = records[rows[order]], targets[order]
        guidance = Guidance(
            passages=None if passages is None else passages.iloc[rows[order]],
            measures=self.measures,
            labels=head.labels(targets.marks.toarray() > 0).to_numpy() if self.measures else None,
        )
        if unlabelled is not None:
            unlabelled = unseen(as_records(unlabelled, fields, columns), records)

        language = detect_language(records) if self.language == "auto" else self.language
        trained_on = np.unique(records.fingerprints())
        encoder = None if self.encoder is None else Encoder(self.encoder)
        fitted = Fitted(
            model=train(Task(records, targets, head, guidance, encoder, unlabelled), design),
            language=language,
            fields=fields,
            columns=columns,
            settings=self._settings(),
            trained_on=trained_on,
        )
        return self._adopt(fitted)

    def predict(self, X: Any) -> Any:
        """The most probable category of each document; or its labels, in the form of ``y``."""
        return self._trained().predict(X)

    def predict_proba(self, X: Any) -> np.ndarray:
        """Calibrated probabilities, documents by ``classes_``. With several labels, of each."""
        return self._trained().head.probabilities(self._fitted.scores(X))

    def decision_function(self, X: Any) -> np.ndarray:
        """Each category's score. With two, the second's alone: the first's is its negative."""
        return self._trained().head.decision_function(self._fitted.scores(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of documents that get their category, or exactly their labels.

        The columns of a DataFrame of labels are matched by their names.
        """
        return self._trained().head.accuracy(self._fitted.scores(X), y, sample_weight)

    def route(
        self, X: Any, target: float | None = 0.95, top: int = 1, protect: Any = None
    ) -> pd.DataFrame:
        """Predictions, with as many ``sure`` as can be while their accuracy holds ``target``.

        The columns are ``predicted``, ``confidence``, ``familiarity`` (0 to 1) and ``sure``; the
        last two not if ``target`` is None. Text unlike the training documents is never sure.
        With ``top`` above 1, ``alternatives`` lists the next ``top - 1`` categories.
        Of each category in ``protect``, at least ``target`` is found or left to a person. Any other
        that the sure documents would clearly swallow keeps half, with a warning.
        """
        return self._trained().route(X, target, top, protect)

    def next_to_label(self, X: Any, n: int = 20) -> np.ndarray:
        """The positions in ``X`` of ``n`` doubtful documents that differ from one another.

        Blank texts, copies and training documents are never chosen, so there may be fewer.
        """
        return self._trained().next_to_label(X, n)

    def score_sentences(self, X: Any) -> pd.DataFrame:
        """One row a sentence, with a column for each measure and its ``score``; 0 is the title.

        The score is how much each word of the sentence counts: the sum of the measures times
        ``sentence_weights_``, and at least 0.01. The other columns are those of
        ``SentenceWeightVectorizer.score_sentences``.
        """
        return self._trained().score_sentences(X)

    def top_terms(self, n: int = 10) -> pd.DataFrame:
        """What each category rests on: ``category``, ``term`` and ``weight``.

        The weight is what the term adds to the score of an average document of that category.
        Only terms that three threads hold are named.
        """
        return self._trained().top_terms(n)

    def explain(self, X: Any) -> pd.DataFrame:
        """Why each document got its category: a row for each term of each sentence.

        The columns are ``document`` (its position in ``X``), ``predicted``, ``sentence`` (0 is
        the title), ``kind``, ``start`` and ``end`` (in the title or body), ``text``, ``term`` and
        ``contribution``. Each document has one more row, of kind "intercept", and its rows, the
        largest first, add up to the predicted category's score. Jupyter shows shaded text.
        An encoder's part is a row of kind "encoder". With several labels, each predicted one has
        its own rows. A word's row includes its pieces; in scripts without spaces the rows are
        pieces. The table's ``shaded()`` gives the HTML.
        """
        return self._trained().explain(X)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one file that holds no code. Later releases open it, unlike a pickle."""
        write_model(path, self._trained())

    @classmethod
    def load(cls, path: str | PathLike[str], encoder: Any = None, measures: Any = None) -> Self:
        """Read a saved model. A damaged, foreign or newer file raises ValueError.

        Give the ``encoder`` if it was an object, or if it has moved. Give your own ``measures``,
        which a file cannot hold, as a list or by name; one that has ``fit`` must be fitted.
        """
        return cls._from_fitted(read_model(path, encoder, measures))

    @classmethod
    def _from_fitted(cls, fitted: Fitted) -> Self:
        encoder = fitted.model.encoder
        estimator = cls(
            language=fitted.language,
            fields=tuple(fitted.fields),
            encoder=encoder.source if encoder else None,
            class_weight=fitted.settings["class_weight"],
            sentence_weights=fitted.settings["sentence_weights"],
            measures=tuple(
                (measure, fitted.settings["measure_weights"][name])
                for name, measure in fitted.own_measures.items()
            ),
            evidence=fitted.settings["evidence"],
        )
        return estimator._adopt(fitted)

    def __sklearn_clone__(self) -> Self:
        # The encoder is shared: it learns nothing, and a copy could take gigabytes.
        without_encoder = copy(self)
        without_encoder.encoder = None
        twin = super(TextCategorizer, without_encoder).__sklearn_clone__()
        twin.encoder = self.encoder
        return twin

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _design(self) -> Design:
        design = Design() if self.sentence_weights == "learned" else Design().with_equal_sentences()
        return design.with_own_measures(given_weights(self.measures))

    def _settings(self) -> dict[str, Any]:
        """The arguments that a loaded model has again."""
        return {
            "class_weight": copy(self.class_weight),
            "sentence_weights": self.sentence_weights,
            "evidence": self.evidence,
            "measure_weights": given_weights(self.measures),
        }

    def _adopt(self, fitted: Fitted) -> Self:
        self._fitted = fitted
        self.classes_ = fitted.classes
        self.language_ = fitted.language
        self.columns_ = fitted.columns
        self.sentence_weights_ = fitted.sentence_weights()
        self.measures_ = fitted.own_measures
        self.used_unlabelled_ = fitted.model.used_unlabelled
        return self

    def _trained(self) -> Fitted:
        if not hasattr(self, "_fitted"):
            check_is_fitted(self)
        return self._fitted
