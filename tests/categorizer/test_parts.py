"""Each compiled part against a plain reference."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse
from sklearn.naive_bayes import ComplementNB
from sklearn.svm import LinearSVC

from sentweight.categorizer.heads import OneLabel
from sentweight.categorizer.heads.softmax import log_probabilities
from sentweight.categorizer.scorers.members import complement_bayes, rocchio
from sentweight.categorizer.scorers.svm import train_svm
from sentweight.categorizer.scorers.weights import weighted_sum
from sentweight.categorizer.sentences.weighting import TITLE_FIRST, plain_measures, sentence_weights
from sentweight.text import analyse_words


def key(family, numbers):
    """A term's key as docs/model-format.md defines it; with no family, a word's part in a pair."""
    state = 0xCBF29CE484222325
    for number in numbers:
        state = (state ^ number) * 0x9E3779B97F4A7C15 % 2**64
        state ^= state >> 32
    return family << 61 | state >> 3 if family is not None else state >> 2


def reference_scores(scorer, title, body):
    """One document's scores by the documented steps, with dictionaries."""
    model = scorer.vectorizer
    columns = {term: column for column, term in enumerate(model.lexicon.keys.tolist())}
    sentences, wtf, before = analyse_words([(title, body)], True).sentence_terms(), Counter(), 0
    idf = {w: model.idf[columns.get(key(0, map(ord, w)), -1)] for s in sentences for w in s}
    products = [sum(idf[w] * sentences[0].count(w) for w in words) for words in sentences]
    rule = Counter(model.weights)
    kinds = analyse_words([(title, body)], True).sentence_table()["kind"]
    for number, words in enumerate(sentences):
        after = sum(map(len, sentences[number + 1 :]))
        weight = rule["body"] + rule["sim"] * products[number] / (max(products) or 1)
        weight += rule["opening"] / (1 + before / 50) + rule["ending"] / (1 + after / 50)
        weight = max(weight + (kinds[number] != "body") * rule[kinds[number]], 0.01)
        weight, before = (weight, before + len(words)) if number else (rule["title"], 0)
        korean = {word for word in words if re.search("[가-힣\u1100-\u11ff]", word)}
        terms = [key(0, map(ord, word)) for word in words if word not in korean]
        for pair in pairwise(words):
            terms += [key(1, [key(None, map(ord, w)) for w in pair])] * korean.isdisjoint(pair)
        terms += [key(3, map(ord, w)) for w in words if number == 0 and w not in korean]
        for word in words:
            family, sizes = (4, (1, 2, 3)) if word in korean else (2, (4,))
            for size in sizes:
                text = f" {word} " if size > 1 else word
                starts = range(len(text) - size + 1)
                terms += [key(family, map(ord, text[i : i + size])) for i in starts]
        for term in terms:
            wtf[term] += weight
    scores, square = 0, 0
    helds = [
        {columns[t]: n for t, n in wtf.items() if t >> 61 == f and t in columns} for f in range(5)
    ]
    parts = [np.log1p(list(held.values())) * model.scaling.factors[list(held)] for held in helds]
    syllables = parts[4] @ parts[4] / 4
    share = syllables / (syllables + parts[0] @ parts[0]) if syllables else 0
    for family, (held, values) in enumerate(zip(helds, parts, strict=True)):
        length = model.scaling.lengths[family] * np.sqrt(share if family == 4 else 1 - share)
        values *= length / np.sqrt(values @ values + model.scaling.paddings[family] + 1e-12)
        scores += values @ scorer.weights.cells[list(held)]
        square += values @ values
    fullness = min(1, square / 0.5)
    return scores + fullness * scorer.intercepts + (1 - fullness) * scorer.blank_scores


def test_scores_follow_the_documented_steps(fitted, sample):
    documents = [
        *zip(sample["title"][::9], sample["body"][::-9], strict=True),
        ("", "Zzq. 엔진"),
        ("LPG 엔진", "engine 오일 oil filter"),
    ]
    expected = [reference_scores(fitted._fitted.model.words, *document) for document in documents]
    assert fitted.decision_function(documents) == pytest.approx(np.array(expected), abs=1e-3)


def test_sentence_weights():
    corpus = analyse_words([("engine noise", "Oil leak noise. Thanks.")])
    weights = sentence_weights(corpus, plain_measures(corpus), TITLE_FIRST)
    assert weights == pytest.approx([10, 1 + 0.5 + 2, 1 + 2 / (1 + 3 / 50)])


@pytest.fixture(params=[3, 8, 19])
def problem(request):
    vectors = sparse.random(150, 60, 0.15, "csr", np.float32, np.random.default_rng(1))
    return vectors, np.flatnonzero(np.arange(150) % 7), np.arange(150) % request.param


def plain(labels, sample_weight=None):
    return OneLabel.read_labels(labels, len(labels), sample_weight, None).targets


def test_a_weighted_svm_converges_to_liblinears(problem):
    vectors, rows, categories = problem
    targets = plain(categories, 1 + np.arange(150) % 4)
    weights, _ = train_svm(vectors, rows, targets, cost=0.5, passes=400)
    reference = LinearSVC(C=0.5, tol=1e-8)
    reference.fit(vectors[rows], categories[rows], targets.sample_weights[rows])
    assert weights == pytest.approx(reference.coef_.T, abs=1e-3)


def test_the_svm_converges_to_liblinears(problem):
    vectors, rows, categories = problem
    weights, intercepts = train_svm(vectors, rows, plain(categories), cost=0.5, passes=300)
    reference = LinearSVC(C=0.5, tol=1e-8).fit(vectors[rows], categories[rows])
    assert weights == pytest.approx(reference.coef_.T, abs=1e-3)
    assert intercepts == pytest.approx(reference.intercept_, abs=1e-3)


@pytest.mark.parametrize("presence", [False, True])
def test_the_totals_of_categories(problem, presence):
    vectors, rows, categories = problem
    vectors.data[::3] = 0  # as for a term that the fold has not seen
    targets = plain(categories, 1 + np.arange(150) % 4)
    votes = targets.votes(rows)
    totals = targets.totals(vectors, votes, presence)
    if presence:
        vectors.data[:] = 1
    expected = (targets.marks.toarray().T * votes) @ vectors.toarray()
    assert totals.toarray() == pytest.approx(expected, rel=1e-5)
    assert totals.nnz == np.count_nonzero(expected)


def test_bayes_and_rocchio(problem):
    vectors, rows, categories = problem
    targets = plain(categories)
    votes = targets.votes(rows)
    totals = targets.totals(vectors, votes)
    tables = complement_bayes(totals), rocchio(totals, targets.sizes(votes))
    bayes, directions = (weighted_sum([table], np.ones(1), 0, True).cells for table in tables)
    dense, labels = vectors[rows].toarray(), categories[rows]
    logs = ComplementNB(alpha=0.07).fit(dense, labels).feature_log_prob_
    assert bayes == pytest.approx((logs - logs.mean(axis=0)).T, abs=1e-4)
    means = np.array([dense[labels == c].mean(axis=0) for c in np.unique(labels)]) - dense.mean(0)
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    assert directions == pytest.approx((means - means.mean(axis=0)).T, abs=1e-4)


def test_calibration_recovers_the_truth_and_ignores_a_useless_member():
    random = np.random.default_rng(0)
    scores = random.normal(size=(6000, 4, 2))
    logs = log_probabilities(3 * scores[:, :, 0], sharpness=2)
    truth = plain((logs + random.gumbel(size=logs.shape)).argmax(axis=1))
    found = OneLabel(np.arange(4)).calibrate_members(scores, truth)
    assert found.head.sharpness == pytest.approx(2, abs=0.2)
    assert found.multipliers == pytest.approx([3, 0], abs=0.4)
