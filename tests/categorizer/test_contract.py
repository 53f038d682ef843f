"""What scikit-learn and the tools around it expect of an estimator."""

from dataclasses import fields, is_dataclass
from enum import Enum

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import KFold, cross_val_predict, cross_validate
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import check_is_fitted, validate_data

import sentweight as sw

POSTS = sw.load_corpus("sample-en")


class OnNumbers(ClassifierMixin, BaseEstimator):
    """Spells numbers as words, since scikit-learn's checks skip an estimator of strings."""

    def __init__(self, class_weight=None):
        self.class_weight = class_weight

    def fit(self, X, y, sample_weight=None):
        model = sw.TextCategorizer(class_weight=self.class_weight)
        self.model_ = model.fit(self.spell(validate_data(self, X)), y, sample_weight)
        self.classes_ = model.classes_
        return self

    def predict(self, X):
        return self.call("predict", X)

    def predict_proba(self, X):
        return self.call("predict_proba", X)

    def decision_function(self, X):
        return self.call("decision_function", X)

    def call(self, method, X):
        check_is_fitted(self)
        return getattr(self.model_, method)(self.spell(validate_data(self, X, reset=False)))

    def spell(self, X):
        return [
            " ".join(f"f{n}x{np.floor(k * x):.0f}k{k}" for n, x in enumerate(row) for k in (1, 4))
            for row in X.astype(float) + 100
        ]


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks():
    results = pd.DataFrame(check_estimator(OnNumbers(), on_fail=None))
    assert (results["status"] == "passed").sum() > 50
    # A weight is no repetition: a text that recurs is expected again, and a heavy one is not.
    failed = results.query("status == 'failed'")["check_name"].tolist()
    assert failed == ["check_sample_weight_equivalence_on_dense_data"]


def test_routed_weights_reach_the_clone():
    weights = (POSTS["label"] != "cars").astype(float)
    with sklearn.config_context(enable_metadata_routing=True):
        model = sw.TextCategorizer().set_fit_request(sample_weight=True)
        model = clone(model.set_score_request(sample_weight=False))
        options = {"params": {"sample_weight": weights}, "return_estimator": True, "cv": 2}
        first, _ = cross_validate(model, POSTS, POSTS["label"], **options)["estimator"]
    assert "cars" not in first.classes_


def test_a_class_weight_may_name_a_category_that_a_fold_lacks():
    labels = np.append(POSTS["label"][:-1], "rare")
    model = sw.TextCategorizer(class_weight={"rare": 5})
    with pytest.warns(UserWarning, match="'rare', which no training document has"):
        found = cross_validate(model, POSTS, labels, cv=KFold(2, shuffle=True, random_state=0))
    assert (found["test_score"] > 0.4).all()


def test_a_class_weight_is_not_silently_lost_when_the_labels_are_numbered():
    model = sw.TextCategorizer(class_weight={"cars": 5})
    with pytest.raises(ValueError, match="name the numbers"):
        cross_val_predict(model, POSTS, POSTS["label"], method="predict_proba")


@pytest.mark.parametrize("class_weight", [None, "balanced", {np.int64(2): 3}])
def test_a_loaded_model_trains_again_as_it_did(class_weight, tmp_path):
    labels = np.minimum(np.arange(len(POSTS)) % 7, 2)
    model = sw.TextCategorizer(class_weight=class_weight).fit(POSTS, labels)
    model.save(tmp_path / "model")
    loaded = sw.TextCategorizer.load(tmp_path / "model")
    assert loaded.class_weight == class_weight
    again = clone(loaded).fit(POSTS, labels)
    assert np.array_equal(again.predict_proba(POSTS), model.predict_proba(POSTS))


def test_a_table_of_labels_is_scored_by_its_columns_names():
    table = pd.get_dummies(POSTS["label"])
    for labels in (table, [[label] for label in POSTS["label"]]):
        model = sw.TextCategorizer().fit(POSTS, labels)
        assert model.score(POSTS, table.iloc[:, ::-1]) == model.score(POSTS, labels) == 1
        assert model.score(POSTS, table.drop(columns="cars")) == 0.75
        with pytest.raises(ValueError, match="No column of y"):
            model.score(POSTS, table.add_prefix("is_"))


def test_no_dict_in_a_model_has_enums_for_keys(fitted):
    """MLflow saves with skops, which could not rebuild one."""

    def keys_in(value):
        if isinstance(value, dict):
            return [*value, *keys_in(list(value.values()))]
        if is_dataclass(value):
            return keys_in([getattr(value, field.name) for field in fields(value)])
        is_sequence = isinstance(value, list | tuple)
        return [key for each in value for key in keys_in(each)] if is_sequence else []

    keys = keys_in(vars(fitted))
    assert "HANGUL" in keys
    assert not any(isinstance(key, Enum) for key in keys)
