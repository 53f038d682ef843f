"""`predict --protect`, `--probabilities` and the count of sure rows."""

from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

import sentweight as sw


def test_a_rare_category(command, cases):
    command("train", cases / "rare.csv", "-o", "m")
    result = command("predict", "m", cases / "rare_new.csv", "--target", "0.95")
    n_sure = pd.read_csv(StringIO(result.out))["sure"].sum()
    assert n_sure > 0
    assert f"sure at a target of 0.95: {n_sure} of 330." in result.err
    assert "swallow most of 'include'" in result.err

    result = command("predict", "m", cases / "rare_new.csv", "--protect", " Include")
    assert "sure at a target of 0.95: 0 of 330." in result.err
    result = command("predict", "m", cases / "rare_new.csv", "--protect", "inclde", "-o", "o.csv")
    assert "Did you mean 'include'?" in result.error
    assert not Path("o.csv").exists()


@pytest.mark.parametrize(("labels", "typed"), [([False, True], "TRUE"), ([0.0, 1.0], "1")])
def test_a_label_that_is_no_string_can_be_typed(command, labels, typed):
    sw.TextCategorizer().fit(["engine", "orbit"], labels).save("m")
    Path("new.csv").write_text("text\nengine\n")
    assert command("predict", "m", "new.csv", "--protect", typed).status == 0


def test_probabilities(command):
    model = sw.TextCategorizer().fit(["engine", "orbit"], ["cars", "space"])
    model.save("m")
    Path("new.csv").write_text("id,text\n1,\n2,an orbit\n")
    found = pd.read_csv(StringIO(command("predict", "m", "new.csv", "--probabilities").out))
    columns = found[["probability_cars", "probability_space"]]
    assert columns.loc[0].isna().all()
    assert columns.loc[1].tolist() == pytest.approx(model.predict_proba(["an orbit"])[0], abs=1e-4)
