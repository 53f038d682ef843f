"""Which documents belong together, and the folds that keep them so."""

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.text import analyse_words, as_documents
from sentweight.validation import wording
from sentweight.validation.splits import deal_folds, inner_splits
from sentweight.validation.threads import copy_numbers, find_threads


def threads(documents, n_categories=2):
    words = analyse_words(documents, by_script=True)
    return find_threads(words, np.arange(len(documents)) % n_categories)


def test_equal_titles_are_held_out_together():
    documents = [(f"{'Re: ' * (n % 3)}Topic {n // 3}", f"text {n}") for n in range(90)]
    splits = inner_splits(threads(documents), np.arange(90) // 45)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(90))
    assert all(not set(train // 3) & set(test // 3) for train, test in splits)


@pytest.mark.parametrize("size", [8, 60])
@pytest.mark.parametrize("title", ["", "Question", "Re: Your ticket"])
def test_a_title_that_all_share_makes_no_thread(title, size):
    documents = [(title, f"text {n // 2}") for n in range(size)]
    assert threads(documents).tolist() == [n // 2 for n in range(size)]


def test_a_long_run_of_replies_is_a_thread_and_a_stock_title_is_none():
    titles = ["Re: Taxes"] * 45 + ["Question"] * 45 + [""] * 910
    found = threads([(title, f"text {n}") for n, title in enumerate(titles)])
    assert (len(set(found[:45])), len(set(found[45:90]))) == (1, 45)


def test_common_titles_cease_to_be_threads_by_degrees():
    def whole(repeats):
        documents = [(f"Form {n % 100}", f"text {n}") for n in range(100 * repeats)]
        return np.count_nonzero(np.bincount(threads(documents)) > 1)

    counts = [whole(repeats) for repeats in (10, 19, 20, 21, 41)]
    assert (counts[0], counts[-1]) == (100, 0)
    assert 0 < counts[1] - counts[3] < 15


@pytest.mark.parametrize("block", [50, 10**6])
def test_near_copies_are_tied_but_a_common_footer_ties_nothing(block, monkeypatch):
    monkeypatch.setattr(wording, "_BLOCK", block)
    bodies = sw.load_corpus("sample-en")["body"].tolist()
    edited = [f"Hello. {body.replace(' a ', ' one ', 1)} Thanks!" for body in bodies[:10]]
    footer = " ".join(f"clause{number}" for number in range(150))
    found = threads([f"{body}\n\n{footer}" for body in bodies + edited])
    assert found.tolist() == [*range(100), *range(10)]


def fillers(count):
    """Bodies that have nothing in common."""
    letters = np.random.default_rng(0).choice(list("abcdefghij"), (count, 12))
    return ["".join(row) for row in letters]


def among_others(documents, others=200):
    """The threads of the documents, in a table that is mostly of others."""
    rest = [("", body) for body in fillers(others)]
    return threads([*documents, *rest])[: len(documents)].tolist()


@pytest.mark.parametrize(
    "copies",
    [
        ["Late!", "late", "LATE..."],
        ["I don't get e-mail", "I dont get email"],
        ["Card lost, ticket INC0012", "Card lost (ticket 7f3a)", "#55 card lost, ticket"],
        ["주문 1001번이 안 왔어요", "주문 27번이 안왔어요."],
        ["订单1001没有到", "订单，77，没有到。"],
        ["Заказ 12 не пришёл", "ЗАКАЗ №9 не пришёл!"],
        ["मेरा ऑर्डर १२ नहीं आया।", "मेरा ऑर्डर ७ नहीं आया"],
    ],
)
def test_copies_of_any_length_are_tied(copies):
    names = fillers(300)[-len(copies) :]
    as_bodies = list(zip(names, copies, strict=True))
    as_titles = [(copy, "") for copy in copies]
    for documents in (as_bodies, as_titles):
        assert among_others(documents) == [0] * len(copies)


def test_short_texts_that_differ_in_a_word_or_have_none_are_not_tied():
    texts = ["I want to cancel my card", "I want to cancel my transfer", "12", "13", "", "", "?"]
    assert among_others([("", text) for text in texts]) == list(range(7))


@pytest.mark.parametrize("text", ["Did not answer", " ".join(fillers(40))])
@pytest.mark.parametrize(("count", "n_threads"), [(20, 1), (41, 41)])
def test_a_text_that_recurs_very_often_ties_nothing(text, count, n_threads):
    assert len(set(among_others([("", text)] * count))) == n_threads


@pytest.mark.parametrize(("count", "n_threads"), [(4, 1), (5, 5)])
def test_a_category_of_one_text_is_stock_unless_it_is_tiny(count, n_threads):
    words = analyse_words(["No comment"] * count + fillers(20))
    found = find_threads(words, np.repeat([0, 1], [count, 20]))
    assert len(set(found[:count])) == n_threads


def test_a_template_ties_nothing_but_its_copies():
    numbers = [*range(60), 7]
    documents = [("", f"Your order {number} has left our warehouse") for number in numbers]
    assert among_others(documents) == numbers


def test_a_chain_that_fills_a_category_keeps_its_rarest_ties():
    titles, bodies = fillers(35)[:5], fillers(35)[5:]
    documents = [(titles[n % 5], f"{bodies[n // 2]} {n}") for n in range(60)]
    assert threads(documents).tolist() == [n // 2 for n in range(60)]


def test_one_reply_does_not_make_a_stock_title_a_thread():
    titles = ["Re: Question"] + ["Question"] * 44
    found = among_others([(title, f"{n}") for n, title in enumerate(titles)], others=955)
    assert len(set(found)) == 45


@pytest.fixture(scope="module")
def mixed():
    """Copies, near-copies, and subjects that recur about as often as the limit."""
    bodies = sw.load_corpus("sample-en")["body"].tolist()[:10]
    documents = [("", body + ending) for body in bodies for ending in ("", " Thanks")]
    documents += [(f"Form {n % 10}", body) for n, body in enumerate(fillers(300))]
    documents += [("", "Did not answer")] * 50 + [("", "Late")] * 3
    return pd.DataFrame(documents, columns=["title", "body"])


def test_the_order_of_rows_does_not_matter(mixed):
    found, order = threads(mixed, 1), np.random.default_rng(0).permutation(len(mixed))
    assert 0 < np.count_nonzero(np.bincount(found) == 30) < 10
    assert threads(mixed.iloc[order], 1).tolist() == pd.factorize(found[order])[0].tolist()


@pytest.mark.parametrize("repeats", [2, 50])
def test_a_table_that_is_repeated_whole_is_judged_as_it_is_once(mixed, repeats):
    once = mixed[mixed["body"] != "Did not answer"]
    found = threads(pd.concat([once] * repeats), 1)
    assert found.tolist() == threads(once, 1).tolist() * repeats


def test_a_stock_body_is_no_copy():
    documents = pd.DataFrame({"title": ["Brakes", "Lens", "brakes "], "body": "See the title."})
    assert copy_numbers(as_documents(documents)).tolist() == [0, 1, 0]


def test_folds_are_even_in_every_category():
    labels = np.repeat([0, 1, 2, 3], [40, 7, 2, 1])
    counts = pd.crosstab(labels, deal_folds(labels, np.arange(50), seed=3))
    assert counts.sum().tolist() == [10] * 5
    assert counts.max(axis=1).tolist() == [8, 2, 1, 1]
