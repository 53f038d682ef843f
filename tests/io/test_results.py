from codecs import BOM_UTF8
from pathlib import Path

import pandas as pd
import pytest

from sentweight.io.writing.results import read_result, write_result

PUBLISHED = sorted((Path(__file__).parents[2] / "data" / "results").glob("*.csv"))
CELLS = ["-x", "=", "'=", "''-x", "'tis", "'", "'-5", "-5", " @a", "007", "NA", "a\0b", "a\r\nb"]


@pytest.mark.parametrize("kind", [object, "string", "category"])
def test_every_cell_reads_back(tmp_path, kind):
    cells = pd.Series(CELLS, dtype=kind)
    table = pd.DataFrame({"term": cells, "=note": cells, "'=n": range(13), "gain": -0.123457})
    before = table.to_dict("list")
    write_result(table, tmp_path / "a.csv")
    assert read_result(tmp_path / "a.csv").to_dict("list") == before == table.to_dict("list")
    assert (tmp_path / "a.csv").read_text().startswith("term,'=note,''=n,gain\n'-x,'-x,0,-0.1")


def test_a_table_of_the_first_release(save):
    table = read_result(save("a.csv", "term,category,f1\n'-x,007,1.5\n'=,1,\n'tis,2,2\n"))
    assert table["term"].tolist() == ["-x", "=", "'tis"]
    assert table["category"].tolist() == ["007", "1", "2"]
    assert table["f1"].isna().tolist() == [False, True, False]


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.stem)
def test_published_tables_are_rewritten_byte_for_byte(tmp_path, path):
    write_result(read_result(path), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().removeprefix(BOM_UTF8) == path.read_bytes()
