"""The numbers by which pages name documents."""

import pytest

from sentweight.io import DocumentWarning, read_chunks
from sentweight.io.columns.finder import ColumnFinder
from sentweight.io.reading import read_whole
from sentweight.reports.headings import document_headings


@pytest.mark.filterwarnings("ignore:Too small to evaluate")
def test_a_document_keeps_its_heading_when_rows_before_it_are_dropped(tmp_path):
    file = tmp_path / "tickets.csv"
    file.write_text("text,label\nMy card,a\n,b\n\nNo label,\nMy parcel,b\n")
    with pytest.warns(DocumentWarning, match="Dropped"):
        evaluated = document_headings(read_whole(file, ColumnFinder()))
    [chunk] = read_chunks(file)
    explained = document_headings(chunk)

    assert str(evaluated[-1]) == "Document 4 (spreadsheet row 6)"
    assert evaluated == [explained[0], explained[3]]
    assert chunk.documents["body"].iloc[3] == "My parcel"
