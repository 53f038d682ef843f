import pickle
from collections import Counter
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import chi2_contingency
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

import sentweight as sw
from sentweight.study import toy_analyzer, toy_documents

TOY = toy_documents()


def fitted(documents=TOY, **options):
    vectorizer = sw.SentenceWeightVectorizer(**{"analyzer": toy_analyzer} | options)
    return vectorizer.fit(documents, documents["label"])


def by_term(vectorizer, values, terms="engine noise oil help thanks"):
    found = dict(zip(vectorizer.get_feature_names_out(), values, strict=True))
    return [found[term] for term in terms.split()]


def test_worked_example():
    vectorizer = fitted(k1=1.5, k2=0.4)
    assert_allclose(
        by_term(vectorizer, vectorizer.chi2_), [2.2222, 0.8333, 5, 0.8333, 5], atol=1e-4
    )
    idf = [0.5108, 0.9163, 0.9163, 0.9163, 0.5108]
    assert_allclose(by_term(vectorizer, vectorizer.idf_), idf, atol=1e-4)
    scores = [[1, 0.3552, 2.6421], [1, 0.4248, 2.6699], [0, 0.6207, 1.2483], [0.5, 1, 2.15]]
    assert_allclose(vectorizer.score_sentences(TOY[:1])[["sim", "cen", "score"]], scores, atol=1e-4)
    w = vectorizer.transform(TOY).toarray()[0]
    assert_allclose(by_term(vectorizer, w), [0.6329, 0.6816, 0.3058, 0.1775, 0.0990], atol=1e-4)
    wtf = fitted(k1=1.5, k2=0.4, weighting="tf", norm=None).transform(TOY).toarray()[0]
    assert_allclose(by_term(vectorizer, wtf), [7.9819, 4.7921, 2.15, 1.2483, 1.2483], atol=1e-4)


def test_ties_go_by_spelling():
    # Five terms share the highest χ².
    assert fitted(n_features=2).get_feature_names_out().tolist() == ["goal", "oil"]


@pytest.fixture(scope="module", params=["sample-en", "sample-ko"])
def sample(request):
    documents = sw.load_corpus(request.param)
    corpus = sw.analyse(documents)
    bags = [list(chain(*corpus[row].sentence_terms())) for row in range(len(corpus))]
    vectorizer = fitted(documents, analyzer=None, k1=0, k2=0, n_features=60)
    counter = CountVectorizer(analyzer=list, vocabulary=vectorizer.get_feature_names_out())
    return documents, vectorizer, counter.transform(bags).toarray()


def test_chi_square_equals_scipys(sample):
    documents, vectorizer, counts = sample
    groups = [(documents["label"] == label).to_numpy() for label in set(documents["label"])]

    def statistic(has, member):
        table = [[(a & b).sum() for b in (member, ~member)] for a in (has, ~has)]
        return chi2_contingency(table, correction=False).statistic

    assert_allclose(vectorizer.chi2_, [max(statistic(c > 0, g) for g in groups) for c in counts.T])


def test_basis_is_plain_tfidf_and_widf(sample):
    documents, vectorizer, counts = sample
    idf = np.log(len(counts) / (counts > 0).sum(axis=0))
    assert_allclose(vectorizer.transform(documents).toarray(), normalize(counts * idf))
    widf = fitted(documents, analyzer=None, k1=0, k2=0, n_features=60, weighting="widf", norm=None)
    assert_allclose(widf.transform(documents[:9]).toarray(), (counts / counts.sum(axis=0))[:9])


SENTENCE = st.lists(
    st.sampled_from([*TOY["body"].str.cat(sep=" ").replace("/", "").split(), "new"])
)


@given(st.lists(SENTENCE, min_size=1, max_size=5), st.sampled_from(["sentence", "document"]))
def test_wtf_equals_the_equations_written_as_loops(sentences, term_frequency):
    vectorizer = fitted(k1=2, k2=3, weighting="tf", norm=None, term_frequency=term_frequency)
    features = vectorizer.get_feature_names_out()
    importance = dict(zip(features, vectorizer.idf_ * vectorizer.chi2_, strict=True))
    counts, whole = [Counter(s) for s in sentences], Counter(chain(*sentences))
    sim = np.array([sum(n * counts[0][t] for t, n in c.items()) for c in counts])
    tfs = counts if term_frequency == "sentence" else [whole] * len(counts)
    cen = np.array(
        [sum(tf[t] * importance.get(t, 0) for t in c) for c, tf in zip(counts, tfs, strict=True)]
    )
    scores = 1 + 2 * sim / (sim.max() or 1) + 3 * cen / (cen.max() or 1)
    document = (" ".join(sentences[0]), "/".join(" ".join(s) for s in sentences[1:]))
    expected = [scores @ [c[t] for c in counts] for t in features]
    assert_allclose(vectorizer.transform([("oil", "oil"), document]).toarray()[1], expected)


def test_the_language_is_decided_once_and_survives_pickling():
    documents = sw.load_corpus("sample-ko")
    vectorizer = pickle.loads(pickle.dumps(fitted(documents, analyzer=None)))
    assert (vectorizer.language_, vectorizer.tagger_) == ("ko", "mecab")
    english = ["The green SSD"]  # Brill's tagger would drop the first two
    assert vectorizer.score_sentences(english)["terms"][0] == ["the", "green", "ssd"]
    assert vectorizer.score_sentences(sw.analyse(english))["terms"][0] == ["the", "green", "ssd"]


@pytest.mark.parametrize("term_frequency", ["sentence", "document"])
def test_nothing_in_gives_zeros_out(term_frequency):
    vectorizer = fitted(term_frequency=term_frequency)
    matrix = vectorizer.transform([("", ""), (np.nan, None), ("unseen", "words")])
    assert (matrix.shape, matrix.nnz) == ((3, 11), 0)
    assert vectorizer.transform([]).shape == (0, 11)


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (["a"] * 5, {}, "only one class, 'a'"),
        (["a", "b"], {}, "5 documents but 2 labels"),
        (["a", "b", np.nan, "a", "b"], {}, "missing.*position 2"),
        (["a", "b", 1, "a", "b"], {}, "mix strings and numbers"),
        (None, {}, "requires y"),
        (TOY["label"], {"weighting": "tf-idf"}, "Did you mean 'tfidf'"),
        (TOY["label"], {"norm": "l1"}, "Unknown norm"),
        (TOY["label"], {"k1": -1}, "k1 must be"),
        (TOY["label"], {"n_features": 0}, "n_features must be"),
        (TOY["label"], {"min_count": 99}, "no features"),
    ],
)
def test_errors_name_their_cause(labels, options, message):
    with pytest.raises(ValueError, match=message):
        sw.SentenceWeightVectorizer(analyzer=toy_analyzer, **options).fit(TOY, labels)


@pytest.mark.parametrize("measure", ["dot", "cosine"])
def test_cohesion_equals_its_definition(measure):
    vectors, labels = np.random.default_rng(0).random((9, 4)), np.array(list("aaaabbbbc"))
    unit = (lambda v: v / np.linalg.norm(v)) if measure == "cosine" else (lambda v: v)
    means = [vectors[labels == label].mean(axis=0) for label in labels]
    within = np.mean([unit(d) @ unit(mean) for d, mean in zip(vectors, means, strict=True)])
    between = np.mean([unit(vectors.mean(axis=0)) @ unit(mean) for mean in means])
    assert_allclose(sw.cohesion(vectors, labels, measure), (within, between))


def test_a_corpus_from_an_analyzer_is_used_or_refused():
    toy = toy_documents()
    corpus, labels = sw.analyse(toy, analyzer=toy_analyzer), toy["label"]
    used = sw.SentenceWeightVectorizer().fit(corpus, labels)
    assert used.score_sentences(corpus[:1])["terms"].tolist()[2] == ["thanks", "help"]
    tagging = sw.SentenceWeightVectorizer().fit(toy, labels)
    for attempt in (
        lambda: tagging.transform(corpus),
        lambda: sw.SentenceWeightVectorizer(language="en").fit(corpus, labels),
        lambda: sw.SentenceWeightVectorizer(analyzer=lambda text: [[text]]).fit(corpus, labels),
        lambda: sw.TextCategorizer().fit(corpus, labels),
        lambda: sw.TextCategorizer().fit(toy, labels).predict(corpus),
    ):
        with pytest.raises(ValueError, match="analysed by toy_analyzer"):
            attempt()


def test_pandas_output_survives_cloning_and_feeds_a_classifier():
    toy = toy_documents().set_axis(list("abcde"))
    plain = sw.paper_pipeline("rocchio", analyzer=toy_analyzer).fit(toy, toy["label"])
    framed = clone(clone(plain).set_output(transform="pandas")).fit(toy, toy["label"])
    table = framed["vectorizer"].transform(toy)
    assert table.loc["a", "engine"] == plain["vectorizer"].transform(toy)[0, 1] > 0
    assert np.array_equal(table, plain["vectorizer"].transform(toy).toarray())
    assert np.array_equal(framed.decision_function(toy), plain.decision_function(toy))
