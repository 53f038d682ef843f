"""Parts of speech, stop words and a user's words, with every tagger."""

import pickle
import subprocess
import sys
import unicodedata
from itertools import chain
from pathlib import Path

import joblib
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV

import sentweight as sw
from sentweight.text import analysis, kiwi_available, konlpy_available

needs_java = pytest.mark.skipif(not konlpy_available(), reason="needs KoNLPy and Java")
needs_kiwi = pytest.mark.skipif(not kiwi_available(), reason="needs Kiwi")
korean = pytest.mark.parametrize(
    "tagger",
    [
        "mecab",
        pytest.param("komoran", marks=needs_java),
        pytest.param("okt", marks=needs_java),
        pytest.param("kiwi", marks=needs_kiwi),
    ],
)
# Only the order of two words tells the categories apart, so only a user's words can.
NAMES = ["서울 부산", "부산 서울"]
ROUTES = [f"{name} 기차를 탔다" for name in NAMES] * 6
LABELS = ["south", "north"] * 6


def terms(text, tagger="brill", **settings):
    corpus = sw.analyse([(text, "")], tagger=tagger, **settings)
    return "|".join(chain.from_iterable(corpus.sentence_terms()))


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@korean
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("北 도발에 美·中 반발", "北|도발|美|中|반발"),
        ("5G 통신과 R&D 예산", "5g|통신|r&d|예산"),
        ("R&D를 G20에서 5g로", "r&d|g20|5g"),
    ],
)
def test_hanja_and_abbreviations_are_terms(tagger, text, expected):
    assert terms(text, tagger) == expected


def test_a_quantity_or_an_html_entity_is_no_abbreviation():
    assert terms("쌀 10kg 물 1.5L A&quot;", "mecab") == "쌀|kg|물|l|a|quot"


@korean
@pytest.mark.parametrize(
    ("part", "expected"),
    [("noun", "꽃|5g"), ("verb", "만들"), ("adjective", "예쁘"), ("adverb", "빨리")],
)
def test_korean_parts_of_speech(tagger, part, expected):
    assert terms("예쁜 꽃과 5G를 빨리 만들었다", tagger, parts_of_speech=[part]) == expected


@pytest.mark.parametrize(
    ("part", "expected"),
    [("noun", "engine"), ("verb", "failed"), ("adjective", "old"), ("adverb", "suddenly")],
)
def test_english_parts_of_speech(part, expected):
    assert terms("The old engine suddenly failed", parts_of_speech=[part]) == expected


@korean
@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["갓생", "뉴진스"], "뉴진스는 갓생을 뉴진스와 갓생으로", "뉴진스|갓생|뉴진스|갓생"),
        (["국민의 힘"], "국민의힘은 국민의  힘입니다", "국민의 힘|국민의 힘"),
        (["SK하이닉스", "AI"], "sk하이닉스가 Ai를 MAIL", "sk하이닉스|ai|mail"),
        (["3·1운동", "GPT-4o"], "3·1운동과 GPT-4o는", "3·1운동|gpt-4o"),
        ([decomposed("갓생")], "갓생은 " + decomposed("갓생이"), "갓생|갓생"),
        (["탄소중립"], "국가탄소중립위원회", "국가|탄소중립|위원회"),
        (["인도", "배"], "인도네시아와 인도에서 배를 배웠다", "인도네시아|인도|배|배우"),
        (["뉴진", "뉴진스"], "뉴진스를 뉴진이", "뉴진스|뉴진"),
        (["고양", "고양이"], "고양이 고양에서", "고양이|고양"),
        (["갓생"], "페니실린과 갓생과 학교", "페니실린|갓생|학교"),
    ],
)
def test_a_users_korean_word_is_one_noun(tagger, words, text, expected):
    assert terms(text, tagger, user_words=words) == expected


@korean
def test_a_users_word_is_not_found_across_two_others(tagger):
    assert terms("한국민속촌", tagger, user_words=["국민"]) == terms("한국민속촌", tagger)


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["New York"], "new\nyork's mayor likes NEW YORK", "new york|mayor|likes|new york"),
        (["New York"], "a New York-based firm", "new york|based|firm"),
        (["New York", "New York Times"], "the New York Times", "new york times"),
        (["C#", ".NET", "C"], "C# and .NET or C++ on ASP.NET", "c#|.net|c++|asp.net"),
        (["node"], "the nodes of Node.js at http://a.org/node", "nodes|node.js"),
        (["quickly", "system"], "the system failed quickly", "system|failed|quickly"),
        (["WHO"], "the doctor who left the WHO", "doctor|left|who"),
        ([decomposed("Café Noir")], "at café noir", "café noir"),
        (["absent"], "the engine", "engine"),
    ],
)
def test_a_users_english_word_is_one_noun(words, text, expected):
    assert terms(text, user_words=words) == expected


@korean
@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["먹", decomposed("학교"), " LINUX"], "학교에서 Linux 밥을 먹었다", "밥"),
        (["먹다", "사다", "주다"], "밥을 먹었고 책을 샀고 돈을 줬다", "밥|책|돈"),
        (["공부하다", "하다"], "수학을 공부했다", "수학"),
        (["탄소중립위원회"], "탄소중립위원회는 탄소를", "탄소"),
        (["바다", "소다"], "바다에서 소를", "소"),
        (["이", "의", "가"], "아이가 회의에서", "아이|회의"),
    ],
)
def test_korean_stop_words_match_as_terms_and_as_typed(tagger, words, text, expected):
    assert terms(text, tagger, stop_words=words) == expected


def test_english_stop_words_replace_ours():
    text = "The U.S. system is in New York and York"
    assert terms(text, stop_words=[]) == "u.s|system|is|new|york|york"
    assert terms(text, stop_words=["U.S.", "IS", "New York"]) == "system|york"


@pytest.mark.parametrize(
    ("tagger", "word", "text"), [("brill", "Big Sur", "Big Sur"), ("mecab", "갓생", "갓생을")]
)
def test_a_users_own_stop_list_outranks_their_words(tagger, word, text):
    assert terms(text, tagger, user_words=[word], stop_words=[word]) == ""


@korean
def test_a_users_words_do_not_leak_through_the_shared_tagger(tagger):
    assert terms(NAMES[0], tagger, user_words=NAMES) == NAMES[0]
    assert terms(NAMES[0], tagger) == "서울|부산"


def test_each_setting_is_part_of_the_caches_key(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    posts = sw.load_corpus("sample-en")
    choices = [{}, {"parts_of_speech": ["noun"]}, {"stop_words": []}, {"user_words": ["a", "the"]}]
    sizes = [len(sw.analyse(posts, **settings).term_ids) for settings in choices]
    assert len(set(sizes)) == len(choices)
    monkeypatch.setattr(analysis, "analyse_english", None)
    assert len(sw.analyse(posts, user_words=pd.Series(["the", "a", ""])).term_ids) == sizes[-1]


def searched_scores(X, **options):
    grid = {"vectorizer__user_words": [(), NAMES]}
    search = GridSearchCV(sw.paper_pipeline("naive_bayes", "basis"), grid, cv=2, **options)
    return search.fit(X, LABELS).cv_results_["mean_test_score"].tolist()


def test_a_search_tries_the_settings_in_two_processes_and_on_an_analysed_corpus():
    assert searched_scores(ROUTES, n_jobs=2) == [0.5, 1]
    assert searched_scores(sw.analyse(ROUTES)) == [0.5, 1]


def test_a_search_tries_the_settings_on_dask():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        assert searched_scores(ROUTES, n_jobs=2) == [0.5, 1]


def test_the_settings_survive_pickling_into_a_fresh_process():
    settings = {"user_words": NAMES, "stop_words": ["기차"], "parts_of_speech": ["noun"]}
    fitted = sw.SentenceWeightVectorizer(**settings).fit(ROUTES, LABELS)
    code = """
import pickle, sys
vectorizer, texts = pickle.load(sys.stdin.buffer)
pickle.dump(vectorizer.score_sentences(texts)["terms"].tolist(), sys.stdout.buffer)
"""
    sent = pickle.dumps((fitted, ROUTES[:1]))
    answer = subprocess.check_output([sys.executable, "-c", code], input=sent)
    assert pickle.loads(answer) == [NAMES[:1]]


@pytest.mark.parametrize("tagger", [None, "mecab"])
def test_an_estimator_with_no_settings_takes_those_of_the_corpus(tagger):
    corpus = sw.analyse(ROUTES, user_words=NAMES)
    system = sw.paper_pipeline("naive_bayes", tagger=tagger).fit(corpus, LABELS)
    assert system.predict(ROUTES).tolist() == LABELS


def test_a_corpus_made_under_other_settings_is_refused():
    corpus = sw.analyse(ROUTES, user_words=NAMES)
    uses = [
        lambda: sw.SentenceWeightVectorizer(user_words=["기차"]).fit(corpus, LABELS),
        lambda: sw.SentenceWeightVectorizer().fit(ROUTES, LABELS).transform(corpus),
        lambda: sw.TextCategorizer().fit(corpus, LABELS),
    ]
    for use in uses:
        with pytest.raises(ValueError, match="analysed with other user_words"):
            use()
    with pytest.raises(ValueError, match="analysed by <lambda>"):
        sw.analyse(sw.analyse(ROUTES, analyzer=lambda text: [text.split()]), stop_words=[])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"parts_of_speech": "noun"}, r'list of words, such as \["noun"\]'),
        ({"parts_of_speech": ["nouns"]}, "Did you mean 'noun'"),
        ({"parts_of_speech": []}, "at least one"),
        ({"stop_words": "english"}, "stop_words must be a list"),
        ({"user_words": Path("words.txt")}, "user_words must be a list"),
        ({"user_words": iter(["a"])}, "user_words must be a list"),
        ({"user_words": pd.DataFrame({"word": ["a"]})}, "user_words must be a list"),
        ({"user_words": [("갓생", "NNP")]}, "only strings"),
        ({"user_words": ["갓생\tNNP"]}, "with no tag"),
        ({"user_words": ["a"], "parts_of_speech": ["verb"]}, 'must include "noun"'),
        ({"stop_words": [], "analyzer": list}, "stop_words would have no effect"),
    ],
)
def test_a_wrong_setting_names_its_cause(settings, message):
    with pytest.raises(ValueError, match=message):
        sw.analyse(ROUTES, **settings)
    with pytest.raises(ValueError, match=message):
        sw.paper_pipeline("svm", **settings).fit(ROUTES, LABELS)
