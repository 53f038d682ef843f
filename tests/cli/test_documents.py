"""The commands on Word files and RIS, and on their own predictions for a table with no header."""

import docx
import pytest

import sentweight as sw
from sentweight.io import read_chunks


def test_every_command_reads_word_files_and_ris(command, cases, tmp_path):
    for number, row in sw.read_documents(cases / "ok.csv").iterrows():
        document = docx.Document()
        document.add_paragraph(row["body"])
        (tmp_path / "in" / row["label"]).mkdir(parents=True, exist_ok=True)
        document.save(tmp_path / "in" / row["label"] / f"{number}.docx")
    (tmp_path / "in" / "login" / "bad.pdf").write_text("Not a PDF")

    assert "Skipped 'login/bad.pdf'" in command("train", "in", "-o", "m").err
    assert command("evaluate", "in").status == 0
    assert ",billing," in command("predict", "m", "in/billing/0.docx").out
    assert "invoice" in command("explain", "m", "in/billing/0.docx").out
    lines = command("predict", "m", cases / "records.ris").out.splitlines()
    assert (lines[0].lstrip("\ufeff"), len(lines)) == ("title,body,TY,PY,predicted,confidence", 3)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_predictions_without_a_header_read_back(command, cases, tmp_path, ending):
    path, output = cases / "headerless.csv", tmp_path / f"out.{ending}"
    command("train", path, "--no-header", "--label", 1, "--body", 2, "-o", "m")
    command("predict", "m", path, "-o", output)

    again = command("predict", "m", output).out.lstrip("\ufeff").splitlines()
    assert again[0] == "1,2,predicted,confidence,predicted_2,confidence_2"
    assert len(again) == 1 + 24
    (chunk,) = read_chunks(output, header=False, body="2")
    assert chunk.documents["body"].equals(sw.read_documents(path, header=False, body=2)["body"])
