import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sentweight as sw
from sentweight.text import analyse_words, konlpy_available, split_sentences

WIDE = "정부는 올해 안에 전국의 노후 상수도관을 모두 교체"


@pytest.mark.parametrize("bullet", [*"□○ㅇ※▷①▲-*o", "1)", "(1)", "가.", "(나)", "Ⅱ.", "\U000f02b1"])
@pytest.mark.parametrize("ending", ["한다", ""])
def test_a_bullet_starts_a_sentence_on_a_new_line(bullet, ending):
    lines = [f"{bullet} {WIDE}{ending}", f"{bullet} 지자체는 수질 검사 결과를 매달 공개한다"]
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "marked",
    [
        # Bullets and labels
        "□ 추진 배경 |○ 청년 실업 증가 |○ 지역 격차 확대 |※ 붙임 참조",
        "ㅇ 지원 대상 확대 |- 청년 우선 선발 |* 만 34세 이하|□ 향후 계획",
        "가. 온라인 금융교육 |나. 방문 교육 |다. 교재 배포",
        "다. 교재를 나눈다. |라. 결과를 알린다.",
        "1. 신청 접수 |2. 서류 심사",
        "서울 - 부산 노선은 ○○시와 △△군, 김 ○ ○ 씨의 땅을 지난다.",
        "원인은 ▲고령화 ▲만혼 등이다.",
        # Quotations and brackets
        "장관은 “날짜를 정했다. 곧 발표한다”고 말했다.",
        "그는 ‘싸다. 좋다.’ 라고 썼다. |“정말입니다.” |모두 웃었다.",
        "그는 “날짜를 정했다. |곧 발표한다. |장관은 “모른다”고 했다.",
        "’25년에 시작했다. |’26년에 끝난다.",
        "설명서(초판. 12쪽)를 보라.(사진 참조) |다음은 조립이다.",
        # Dates, numbers and other dots
        "신청은 2025. 3. 21. (금)부터 받는다.",
        "기간은 3. 21. ~ 4. 2. OECD 회의 때까지다.",
        "U.S. 스틸은 3.5% 올랐다.|시.도 지사가 모였다.",
        "말해도... 소용이 없네요... |어쩌죠",
        # Endings with no stop
        "정부는 대책을 발표했다 |시장은 곧바로 반등했다 |전문가들은 신중했다",
        "위반을 확인하였음 |전량 폐기함 |다시 점검할 예정임 |신고는 없음",
        "그건 아니죠 |너무 비싸네요 ㅠㅠ |완전 망함ㅋㅋ |고마워요^^ |또 올게요",
        "계약했습니다|그런데 연락이 없습니다만 기다립니다",
        "문제가 있다 |하지만 고칠 수 있다",
        "캐나다 바다 보다 주요 도시마다 필요 이상으로 사이다 값이 비싸다",
        "부산에 갔다 왔고 잘못을 했다 하더라도 살다 보면 잊는다",
        # Wrapped lines
        f"{WIDE}하겠다고 밝혔\n다. |예산은 충분하다.",
        f"{WIDE}하고\n○○시의 정수장도 고친다.",
        "정부는 상수도관을\n모두 교체한다.",
        f"{WIDE}\n|{WIDE}하기로 하고 {WIDE}할 예산을 짰다.",
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_sentences_end_at_the_bars(marked, form):
    parts = unicodedata.normalize(form, marked).split("|")
    assert split_sentences("".join(parts)) == [part.strip() for part in parts]


@pytest.mark.parametrize("by_script", [False, True])
def test_the_names_of_laws_do_not_open_a_quotation(by_script):
    text = "「수도법」, 「하수도법」상 의무다. 「물환경보전법」도 그렇다."
    assert len(analyse_words([text], by_script).sentence_terms()[1:]) == 2


@pytest.mark.parametrize("tagger", ["mecab", "komoran", "okt"])
def test_a_list_letter_is_no_term(tagger):
    if tagger != "mecab" and not konlpy_available():
        pytest.skip("needs KoNLPy and Java")
    text = "가. 온라인 금융교육"
    assert split_sentences(text) == [text]
    terms = sw.analyse([text], tagger=tagger).sentence_terms()
    assert terms == sw.analyse(["온라인 금융교육"], tagger=tagger).sentence_terms()
    assert analyse_words([text]).sentence_terms() == [[], ["온라인", "금융교육"]]


@given(st.lists(st.text(" \n\"'().?□○-1가나다했요합니ㅋ^a"), max_size=4))
def test_no_word_is_lost_and_documents_do_not_affect_each_other(bodies):
    corpus = analyse_words(bodies)
    for row, body in enumerate(bodies):
        assert corpus[row].spans.tolist() == analyse_words([body]).spans.tolist()
        assert "".join(split_sentences(body)).count("했") == body.count("했")


@pytest.mark.parametrize("unit", ["“가 ", "(가", "가 ㅋ ", "가. ", "했다 하고 ", "○ 가", "가."])
def test_a_megabyte_of_one_thing_keeps_the_sentence_after_it(unit):
    text = unit * (1_000_000 // len(unit)) + "\n\n엔진 고장"
    assert analyse_words([text]).spans[-1].tolist() == [len(text) - 5, len(text)]


def test_most_labelled_sentences_of_the_development_half_are_found():
    lines = Path(__file__).with_name("korean-sentences.jsonl").read_text("utf-8").splitlines()
    right = []
    for line in lines[0::2]:
        sentences = json.loads(line)["sentences"]
        found = split_sentences("".join(sentences))
        right += [sentence.strip() in found for sentence in sentences]
    assert sum(right) >= 0.9 * len(right)
