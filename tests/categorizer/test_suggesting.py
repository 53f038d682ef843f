import unicodedata

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.categorizer.suggesting import spreading

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TOPICS = {
    "cars": ["engine", "wheel", "brake", "clutch", "tyre", "gearbox"],
    "space": ["orbit", "rocket", "moon", "launch", "planet", "comet"],
    "hockey": ["puck", "goalie", "rink", "skate", "penalty", "playoff"],
}


def suggested(texts, categories, **options):
    return sw.suggest_labels(texts, categories, **options)["suggested"].tolist()


@pytest.fixture
def pile():
    """One document in five names its category."""
    random = np.random.default_rng(0)
    rows = [
        (" ".join([*random.choice(words, 4), name if number % 5 == 0 else "today"]), name)
        for name, words in TOPICS.items()
        for number in range(20)
    ]
    return pd.DataFrame(rows, columns=["body", "label"], index=range(500, 440, -1))


def test_a_category_spreads_to_documents_that_do_not_name_it(pile):
    table = sw.suggest_labels(pile[["body"]], list(TOPICS))
    assert list(table) == ["suggested", "score", "sentence"]
    assert table["suggested"].to_dict() == pile["label"].to_dict()
    assert (table["score"] > 0).all()


def test_labels_are_not_read_and_the_result_repeats(pile):
    misleading = pile.assign(label=pile["label"].to_numpy()[::-1])
    pd.testing.assert_frame_equal(
        sw.suggest_labels(misleading, list(TOPICS)), sw.suggest_labels(pile["body"], list(TOPICS))
    )


def test_nothing_is_suggested_where_nothing_is_known(pile):
    unknown = ["", None, "zebra quartz", "zebra quartz", "and so it was"]
    table = sw.suggest_labels([*unknown, *pile["body"]], list(TOPICS))
    assert table[:5].to_numpy().tolist() == [[None, 0, ""]] * 5


def test_a_mixed_document_scores_below_a_clear_one(pile):
    texts = ["engine wheel brake clutch", "engine wheel orbit rocket", *pile["body"]]
    clear, mixed = sw.suggest_labels(texts, list(TOPICS))["score"][:2]
    assert clear > 2 * mixed


def test_the_sentence_has_the_name_or_else_the_categorys_words(pile):
    texts = ["Hello. The engine died. I like cars. Bye.", "Hello. The rocket is in orbit. Bye."]
    table = sw.suggest_labels([*texts, *pile["body"]], list(TOPICS))
    assert table["sentence"][:2].tolist() == ["I like cars.", "The rocket is in orbit."]


def test_a_name_in_the_title_outweighs_one_in_the_body():
    texts = [("Hockey", "And cars."), ("Cars", "And hockey.")]
    assert suggested(texts, ["cars", "hockey"]) == ["hockey", "cars"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("card_arrival", "It has not arrived"),
        ("Billing/Payments", "One payment failed"),
        ("LateDelivery", "Two deliveries"),
        ("rec.autos", "My auto"),
        ("batteries", "A flat battery"),
        ("medicine", "Medical advice"),
        ("top_up", "I topped it"),
        ("환불", "환불을 원합니다"),
        (unicodedata.normalize("NFD", "환불"), "환불은 언제"),
        ("배송/교환", "상품교환이 됩니까"),
        ("배송문의", "배송이 늦어요"),
        ("차", "차가 고장났어요"),
        ("退款", "我要退款了"),
    ],
)
def test_forms_of_a_name(name, text):
    assert suggested([text, "hockey", "nothing"], [name, "hockey"]) == [name, "hockey", None]


def test_one_syllable_does_not_match_inside_a_word():
    with pytest.warns(UserWarning, match="'차'"):
        suggested(["차이가 큽니다", "환불"], ["차", "환불"])


def test_a_description_matches_but_not_by_its_function_words():
    categories = {"A1": "refund for an order", "B2": ["password", "login"], "hockey": None}
    texts = ["Refunds?", "My password", "hockey", "for an hour"]
    assert suggested(texts, categories) == ["A1", "B2", "hockey", None]


def test_names_that_match_nothing_draw_one_warning(pile):
    with pytest.warns(UserWarning, match="No document matches 'opera', '!!'") as caught:
        found = suggested(pile, ["opera", *TOPICS, "!!"])
    assert len(caught) == 1
    assert found == pile["label"].tolist()


def test_a_lone_matching_name_does_not_take_every_document(pile):
    with pytest.warns(UserWarning, match="opera"):
        assert suggested(pile, ["opera", "cars"]).count("cars") == 4


@pytest.mark.parametrize("texts", [[""], ["the", "?"], ["zebra", "zebra"]])
def test_a_pile_that_matches_no_name(texts):
    with pytest.warns(UserWarning, match="'cars', 'space'"):
        assert suggested(texts, ["cars", "space"]) == [None] * len(texts)


@pytest.mark.parametrize(("matches", "last_round"), [(np.eye(4, 2), 4), (np.eye(2), 1)])
def test_spreading_stops_at_a_drift_and_sooner_if_all_match(monkeypatch, matches, last_round):
    agreements = [1.0, 0.9, 0.88, 0.86, 0.84, 0.78, 0.9]
    rounds = [spreading.Round(number, each) for number, each in enumerate(agreements)]
    monkeypatch.setattr(spreading, "rounds", lambda *_: rounds)
    assert spreading.spread(matches, None, None) == last_round


class TopicEncoder:
    def encode(self, texts):
        return [
            [0.1 + sum(word in text for word in [name, *words]) for name, words in TOPICS.items()]
            for text in texts
        ]


def test_an_encoder_matches_by_meaning():
    found = suggested(["clutch", "comet", "", "puck"], list(TOPICS), encoder=TopicEncoder())
    assert found == ["cars", "space", None, "hockey"]


@pytest.mark.parametrize(
    ("categories", "message"),
    [
        ("cars, space", "must be a list"),
        (None, "must be a list"),
        (["cars"], "At least two"),
        (["cars", "space", " Cars"], "' Cars' is given twice"),
        (["cars", " "], "category 2 is empty"),
        (["cars", None], "must be text"),
        ({"cars": 3, "space": ""}, "description of 'cars'"),
    ],
)
def test_bad_categories(categories, message):
    with pytest.raises(ValueError, match=message):
        sw.suggest_labels(["cars"], categories)


def test_no_documents():
    with pytest.raises(ValueError, match="no documents"):
        sw.suggest_labels([], ["cars", "space"])
