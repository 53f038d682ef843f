"""The plain words at the top of a run's report."""

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from sentweight.study.batch.report import write_report

GAINS = pd.DataFrame(
    [
        ("news", "Main comparison", "svm", 1.24, 0.01),
        ("news", "Main comparison", "knn", -0.5, 0.01),
        ("news", "Main comparison", "rocchio", 0.9, 0.2),
        ("news", "Another variant", "svm", 9.0, 0.01),
        ("mail", "Main comparison", "svm", 3.0, 0.5),
    ],
    columns=["corpus", "variant", "classifier", "gain", "p_value"],
)
SCORES = pd.DataFrame(
    {"corpus": "news", "classifier": "svm", "system": ["basis", "proposed"] * 2}
).assign(micro_f1=[80, 79, 82, 80])


@pytest.fixture
def conclude(tmp_path):
    def conclude(tables, samples=(), grid="full", failed=False):
        for folder in ("results", "notebooks"):
            (tmp_path / folder).mkdir(exist_ok=True)
        for name, table in tables.items():
            table.to_csv(tmp_path / f"results/{name}.csv", index=False)
        (tmp_path / "notebooks/one.ipynb").write_text(
            '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'
        )
        entry = {
            "status": "failed" if failed else "finished",
            "files": {f"results/{name}.csv": "" for name in tables},
            "inputs": [{"corpus": name, "sample": name in samples} for name in ("news", "mail")],
            "parameters": {"grid": grid},
            "versions": {},
        }
        write_report(tmp_path / "report.html", {"one": entry}, {})
        page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")
        return [each.text for each in page.select("h1 + #conclusion p")]

    return conclude


def test_only_tested_gains_count_as_help(conclude):
    claims = pd.DataFrame({"verdict": ["reproduced", "inconclusive", "inconclusive"]})
    answer, news, mail, checks = conclude({"10_gains": GAINS, "10_claims": claims})
    assert "helped in 1 of 4 comparisons, and clearly did harm in 1." in answer
    assert "-0.5 to +1.2" in news
    assert news.endswith("helped SVM and harmed k-NN.")
    assert mail.endswith("by +3.0 percentage points. Chance could explain that.")
    assert checks.endswith("1 reproduced, 0 not reproduced, 2 inconclusive.")


def test_without_lesson_10_a_difference_is_untested(conclude):
    answer, change, caveat = conclude({"06_fold_scores": SCORES})
    assert "higher in 0 of 1" in answer
    assert "by -1.5 " in change
    assert "may be chance" in caveat


def test_weights_learned_from_marks_are_reported_and_the_ceiling_is_not(conclude):
    weights = ["Equal weights", "The marks (ceiling)", "Learned from marks"] * 2
    folds = pd.DataFrame({"weights": weights, "accuracy": [80, 99, 84, 81, 99, 88]})
    [answer] = conclude({"16_accuracy": folds.assign(corpus="news")})
    assert "80.5% right with equal sentence weights, and 86.0% with weights learned" in answer


def test_samples_the_coarse_grid_and_failures_are_owned_up_to(conclude):
    tables = {"10_gains": GAINS}
    assert "only the samples" in conclude(tables, samples=["news", "mail"])[0]
    assert conclude(tables, samples=["mail"])[-1].startswith("Results on mail come from small")
    assert "coarse grid was used in one" in conclude(tables, grid="coarse")[-1]
    answer, failures = conclude(tables, failed=True)
    assert "has no result" in answer
    assert failures.endswith("failed: one.")
