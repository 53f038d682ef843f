"""A file of categories, as people type and save it."""

from unicodedata import normalize

import pandas as pd
import pytest

from sentweight.io.lists import read_categories

TYPED = "Cards: lost: stolen, missing\n환불: 결제 취소\nOther\n"
CATEGORIES = {"Cards: lost": "stolen, missing", "환불": "결제 취소", "Other": ""}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TYPED.replace("\n", " \r\n\r\n").encode("utf-8-sig")),
        ("a.txt", TYPED.encode("utf-16")),
        ("a.txt", TYPED.encode("cp949")),
        ("a.txt", normalize("NFD", TYPED).encode()),
        (
            "a.txt",
            "Categories:\n- Cards: lost:stolen, missing\n- 환불：결제 취소\n- Other:".encode(),
        ),
        ("a.txt", 'Cards: lost\t"stolen, missing"\n환불\t결제 취소\nOther\t'.encode()),
        ("a.csv", TYPED.encode()),
        (
            "a.csv",
            'Ours\nwords,name\n"stolen, missing",Cards: lost\n결제 취소,환불\n,Other'.encode(),
        ),
        ("a.csv", '"Cards: lost: stolen, missing"\n환불: 결제 취소\nOther'.encode()),
        ("a.csv", "name;words\nCards: lost;stolen, missing\n환불;결제 취소\nOther;".encode()),
    ],
)
def test_every_form_gives_the_same(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_categories(tmp_path / name) == CATEGORIES


def test_a_workbook(tmp_path):
    pd.Series(CATEGORIES).to_excel(tmp_path / "a.xlsx", header=False)
    assert read_categories(tmp_path / "a.xlsx") == CATEGORIES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Cards: lost\nCards: new", "'Cards' is there twice. If a colon is part of a name"),
        (b"cars, space, medicine", "at least two categories, one a line"),
        (b"cars\n: orbit", "has no name"),
        (b"PK\3\4\0\0\0\xff\0", "not plain text"),
    ],
)
def test_what_is_refused(tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(ValueError, match=f"a.txt: .*{cause}"):
        read_categories(tmp_path / "a.txt")
