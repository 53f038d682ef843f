"""The weights of the measures under which the folds' SVMs would do best on their held-out threads.

WTF is linear in the sentences' weights. So the held-out documents are counted once, sentence by
sentence, and every step of the search is a few products. The SVMs stay as they were trained.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import logsumexp

from sentweight._parallel import map_in_threads
from sentweight.categorizer.design import Design
from sentweight.categorizer.features.terms import Family
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.held_out import Trial
from sentweight.categorizer.scorers.word_learner import FoldFit
from sentweight.categorizer.sentences.weighting import KINDS, LEAST_WEIGHT, MeasureWeights

_RIVALS = 4  # categories
_MOST_WORDS = 400_000  # of a fold's held-out documents; past that, an even sample is used
# The prior is normal in asinh(weight), which is the weight near 0 and its logarithm far from it.
_SPREAD = 0.7
_STEPS = 12


def search_weights(
    training: TrainingSet, trial: Trial, design: Design, start: MeasureWeights
) -> MeasureWeights:
    """From the design's weights, and drawn towards those of ``start``."""
    values = training.measured.values
    names = [name for name in design.learned if name in values and values[name].any()]
    if not names:
        return design.weights

    def margins_of(fold: int) -> _HeldOutMargins:
        rows = trial.folds[fold].held_out
        return _HeldOutMargins(training, rows, trial.fits[fold], design.weights, names)

    folds = list(map_in_threads(margins_of, range(len(trial.folds))))
    # A user's measure may be of any size; its weight is searched in units that suit it.
    units = np.array([max(1.0, np.sqrt(np.mean(values[name] ** 2))) for name in names])

    def parameters_of(weights: MeasureWeights) -> np.ndarray:
        """Last is the log of a factor on all margins, which calibration would fit anyway."""
        return np.append(np.arcsinh(units * [weights.get(name, 0) for name in names]), np.log(4))

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        deviations = (parameters - parameters_of(start)) / _SPREAD
        weights, factor = np.sinh(parameters[:-1]) / units, np.exp(parameters[-1])
        by_fold = map_in_threads(lambda fold: fold.loss(weights, factor), folds)
        losses, gradients = zip(*by_fold, strict=True)
        chain = np.append(np.cosh(parameters[:-1]) / units, factor)
        return sum(losses) + deviations @ deviations / 2, sum(
            gradients
        ) * chain + deviations / _SPREAD

    bounds = [(-5 if name in KINDS else 0, 5) for name in names] + [(-3, 5)]
    options = {"maxfun": _STEPS, "maxiter": _STEPS}
    first = parameters_of(design.weights)
    best = minimize(loss_and_gradient, first, jac=True, bounds=bounds, options=options)
    found = np.sinh(best.x[:-1]) / units
    # Three digits say all that is known, and hide the last bits, in which machines differ.
    return {**design.weights, **{n: float(f"{w:.3g}") for n, w in zip(names, found, strict=True)}}


class _HeldOutMargins:
    """How far each rival category leads a held-out document's own, as the weights change.

    A *cell* is a term of a document, and a *group* the cells of one family in one document.
    """

    def __init__(
        self,
        training: TrainingSet,
        rows: np.ndarray,
        fit: FoldFit,
        weights: MeasureWeights,
        names: Sequence[str],
    ) -> None:
        # The documents, and their measures. Those that are not searched make a constant.
        corpus = training.corpus
        n_words = np.diff(corpus.sentence_offsets[corpus.document_offsets])[rows].sum()
        is_used = training.targets.marks[rows].getnnz(axis=1) > 0
        is_used &= np.arange(len(rows)) % (1 + n_words // _MOST_WORDS) == 0
        part, columns = training.part(rows[is_used])
        targets = training.targets[rows[is_used]]
        sentences = np.flatnonzero(np.isin(corpus.sentence_documents, rows[is_used]))
        values = training.measured.values
        self.measures = np.column_stack([values[name][sentences] for name in names])
        self.constant = (1.0 - values["title"] - values["body"])[sentences]  # a field weighs 1
        for name in weights.keys() - set(names):
            self.constant += weights[name] * values[name][sentences]
        self.sample_weights = targets.sample_weights

        # The cells. Pieces of words are left out: they are most cells, and follow their words.
        lexicon = training.lexicon
        is_counted = np.append(
            (fit.scaling.factors > 0) & (lexicon.families != Family.PIECE), False
        )
        columns = columns.converted(lambda each: np.where(is_counted[each], each, np.int32(-1)))
        counts = columns.sentence_counts(part, len(lexicon)).tocoo()
        keys = part.sentence_documents[counts.row] * len(lexicon) + counts.col
        keys, cells = np.unique(keys, return_inverse=True)
        documents, terms = np.divmod(keys, len(lexicon))
        self.counts = sparse.csr_matrix(
            (counts.data, (cells, counts.row)), (len(keys), len(sentences))
        )
        self.factors = fit.scaling.factors[terms]
        self.scaling = fit.scaling
        self.groups = documents * len(Family) + lexicon.families[terms]
        self.documents = documents

        # Each document's weakest own category, and the best of the others.
        scores, is_own = fit.svm_scores[is_used], targets.marks.toarray() > 0
        own = np.where(is_own, scores, np.inf).argmin(axis=1)[:, None]
        n_rivals = min(_RIVALS, targets.n_categories - 1)
        rivals = np.argsort(np.where(is_own, np.inf, -scores), axis=1)[:, :n_rivals]
        self.is_rival = ~np.take_along_axis(is_own, rivals, axis=1)
        self.intercepts = fit.svm.intercepts[rivals] - fit.svm.intercepts[own]
        of_rivals = [fit.svm.weights.at(terms, each[documents]) for each in rivals.T]
        self.leads = np.array(of_rivals) - fit.svm.weights.at(terms, own[documents, 0])

    def loss(self, weights: np.ndarray, factor: float) -> tuple[float, np.ndarray]:
        """A softmax's log loss, and its gradient in the weights and in the margins' factor."""
        # Forward, as in Scaling.vectors.
        sums = self.constant + self.measures @ weights
        frequencies = self.counts @ sums.clip(LEAST_WEIGHT)
        values = np.log1p(frequencies) * self.factors
        squares = self._by_group(values**2)
        scales = self.scaling.family_scales(squares)
        products = np.dstack([self._by_group(values * each) for each in self.leads])
        margins = np.einsum("df,dfr->dr", scales, products) + self.intercepts
        logits = np.where(self.is_rival, factor * margins, -np.inf)
        losses = np.logaddexp(0, logsumexp(logits, axis=1))

        # Backward. A cell adds to the margins itself, and takes from its group by its length.
        by_logit = np.exp(logits - losses[:, None]) * self.sample_weights[:, None]
        by_margin = factor * by_logit
        direct = np.einsum("rc,cr->c", self.leads, by_margin.take(self.documents, axis=0))
        by_length = np.einsum("dr,dfr->df", by_margin, products)
        by_length /= squares + self.scaling.paddings + 1e-12
        by_value = scales.ravel()[self.groups] * (direct - values * by_length.ravel()[self.groups])
        by_sentence = (by_value * self.factors / (1 + frequencies)) @ self.counts
        by_weight = (by_sentence * (sums > LEAST_WEIGHT)) @ self.measures
        return losses @ self.sample_weights, np.append(by_weight, (by_logit * margins).sum())

    def _by_group(self, values: np.ndarray) -> np.ndarray:
        """Sums, documents by families."""
        size = len(self.sample_weights) * len(Family)
        return np.bincount(self.groups, values, size).reshape(-1, len(Family))
