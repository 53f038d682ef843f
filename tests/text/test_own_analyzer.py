"""What a user's analyzer is given, and the examples of docs/terms.md."""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import sentweight as sw
from sentweight.text import java, konlpy_available

PAGE = (Path(__file__).parents[2] / "docs/terms.md").read_text(encoding="utf-8")
SETTINGS, SEARCH, MODULE, PROGRAM = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
needs_java = pytest.mark.skipif(not konlpy_available(), reason="needs KoNLPy and Java")


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (unicodedata.normalize("NFD", "도서\u200b관"), ["도서관"]),
        ("Ｌｉｎｕｘ\u00a0“책”\r\n \r\n끝😀\U00020000", ['Linux "책"\n\n끝  ']),
        ("𠮷野家。好吃！", ["𠮷野家。好吃！"]),
        (" \x03😀", []),
    ],
)
def test_an_analyzer_gets_clean_text(text, given):
    corpus = sw.analyse([text], analyzer=lambda text: [[text]])
    assert corpus.vocabulary.tolist() == given


@needs_java
def test_a_plain_komoran_function_reads_the_sample_and_the_hard_texts():
    java.start_java("komoran")
    from konlpy.tag import Komoran

    komoran = Komoran()
    lines = Path(__file__).with_name("hard-texts.jsonl").read_text(encoding="utf-8").splitlines()
    for documents in (sw.load_corpus("sample-ko"), [json.loads(line)["text"] for line in lines]):
        corpus = sw.analyse(documents, analyzer=lambda text: [komoran.nouns(text)])
        assert len(corpus.term_ids) > len(documents)


def test_the_pages_settings_and_search_run():
    names = {}
    exec(SETTINGS + SEARCH, names)
    assert len(set(names["search"].cv_results_["mean_test_score"])) == 2


@needs_java
def test_the_pages_analyzer_runs_in_parallel(tmp_path):
    (tmp_path / "my_nouns.py").write_text(MODULE, encoding="utf-8")
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, tmp_path / "program.py"], text=True)
    assert float(printed.split()[-1]) > 0.45  # Chance is 0.25.
