import json
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

import sentweight as sw
from sentweight.text import java, kiwi_available, konlpy_available
from sentweight.text.korean import content_words

LINES = Path(__file__).with_name("hard-texts.jsonl").read_text(encoding="utf-8").splitlines()
HARD_TEXTS = {case["id"]: case for case in map(json.loads, LINES)}
needs_java = pytest.mark.skipif(not konlpy_available(), reason="needs KoNLPy and Java")
needs_kiwi = pytest.mark.skipif(not kiwi_available(), reason="needs Kiwi")
KOREAN = [
    "mecab",
    pytest.param("komoran", marks=needs_java),
    pytest.param("okt", marks=needs_java),
    pytest.param("kiwi", marks=needs_kiwi),
]

EXACTLY = {
    "space_only": "",
    "newline_only": "",
    "crlf_only": "",
    "control_char_only": "",
    "lone_surrogate": "제목 잘리 본문 읽",
    "nul": "도서관 책 빌리",
    "nfd": "도서관 책 빌리",
    "zero_width_and_nbsp": "도서관 책 빌리",
    "fullwidth_latin": "linux 서버 사",
    "cp949_only_syllable": "똠방각하 공연",
    "one_syllable_nouns": "책 물 돈 먹 도서관",
    "en_quoted_mail": "drive failed",
    "en_curly_apostrophe": "think working",
    "en_title_case": "printer driver breaks laptops",
    "en_title_none": "",  # a stop word
}
# Where the taggers' own judgements differ: the words that all must find.
AT_LEAST = {
    "emoji": "포장",
    "latin_words": "linux 서버 mysql 설치 만들",
    "irregular_verbs": "학생 공부 음악 문제 풀",
    "unspaced_120": "도서관 문 닫 아이 책 빌리",
    "unspaced_1200": "도서관 문 닫 아이 책 빌리",
    "sentences_without_stops": "버전 설치 다음 문장",
}
MISREAD = {("kiwi", "lone_surrogate")}  # it takes the 제 of 제목 for "my"
SAME_AS = {
    "emoji": "배송이 빨라요☆ 포장도 좋아요",
    "windows_paragraphs": "첫째 줄입니다.\n\n둘째 줄입니다.",
}


def terms(text, tagger):
    return list(chain.from_iterable(sw.analyse([text], tagger=tagger).sentence_terms()))


@pytest.mark.parametrize("tagger", ["brill", *KOREAN])
def test_hard_texts(tagger):
    assert set(HARD_TEXTS) == {*EXACTLY, *AT_LEAST, *SAME_AS}
    for name, case in HARD_TEXTS.items():
        found = terms(case["text"], tagger)
        assert all(term[0].isalnum() and "@" not in term for term in found), name
        if (case["language"] == "en") != (tagger == "brill"):
            continue
        if name in EXACTLY and (tagger, name) not in MISREAD:
            assert found == EXACTLY[name].split(), name
        if name in SAME_AS:
            assert found == terms(SAME_AS[name], tagger), name
        assert set(AT_LEAST.get(name, "").split()) <= set(found), name


def test_mecab_finds_the_stems_of_inflected_verbs_and_no_adjective():
    found = terms(HARD_TEXTS["irregular_verbs"]["text"], "mecab")
    assert found == ["학생", "공부", "음악", "듣", "걷", "문제", "풀"]


@pytest.mark.parametrize("tagger", KOREAN)
def test_a_long_unspaced_text_loses_next_to_nothing(tagger):
    assert terms(HARD_TEXTS["unspaced_1200"]["text"], tagger).count("도서관") >= 37


@needs_java
def test_komoran_shortcut_equals_konlpys_pos():
    java.start_java("komoran")
    from konlpy.tag import Komoran

    komoran = Komoran()
    for title in ["A/B 테스트와 1/2 가격", "바람과 함께 사라지다를 봤다", "TCP/IP 설정을 바꿨다"]:
        expected = [w.lower() for w, tag in komoran.pos(title) if tag in ("NNG", "NNP", "VV", "SL")]
        assert content_words(title, "komoran") == expected


@pytest.mark.parametrize("tagger", KOREAN)
def test_parallel_tagging_equals_tagging_one_by_one(tagger, monkeypatch):
    from sentweight.text import as_documents, korean

    monkeypatch.setattr(korean, "_BATCHES_FOR_PROCESSES", 2)
    batches = list(as_documents(sw.load_corpus("sample-ko")).batches(2000))
    together = [part.sentence_terms() for part in korean.analyse_korean(batches, tagger)]
    assert together == [next(korean.analyse_korean([b], tagger)).sentence_terms() for b in batches]


@pytest.mark.parametrize("tagger", ["komoran", "okt"])
def test_without_java_both_remedies_are_named(tagger, monkeypatch):
    monkeypatch.setattr(java, "_find_java", lambda: None)
    with pytest.raises(OSError, match=r'install a JDK.*tagger="mecab"'):
        sw.analyse(["책을 읽는다"], tagger=tagger)


def test_without_kiwi_both_remedies_are_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "kiwipiepy", None)
    with pytest.raises(OSError, match=r'kiwi extra.*tagger="mecab"'):
        sw.analyse(["책을 읽는다"], tagger="kiwi")


def test_the_api_loads_no_java_plotting_or_jupyter():
    heavy = "jpype konlpy kiwipiepy matplotlib IPython papermill nltk distributed"
    code = f"import sys; from sentweight import *; print([*sys.modules.keys() & {heavy.split()}])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_without_mecab_english_works_and_korean_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    code = """
import sys
sys.modules["mecab_ko"] = None
import sentweight as sw
from sentweight.text import as_documents, cache

cache._LIBRARIES["mecab"] = ("not-installed",)
cache.corpus_path(as_documents(["책"]), "mecab")
print(sw.analyse(["The printer"]).vocabulary)
sw.analyse(["책을 읽는다"], tagger="mecab")
"""
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "printer" in finished.stdout
    assert "OSError: The mecab tagger needs the mecab-ko package" in finished.stderr
