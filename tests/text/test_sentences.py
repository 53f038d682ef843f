import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sentweight as sw
from sentweight.study import ENGLISH_POST
from sentweight.text import SentenceKind, analyse_words, characters, split_sentences

LONG = "This line is long enough to have been wrapped by"


@pytest.mark.parametrize(
    "sentences",
    [
        ["It stalls.", "Why?", "Help!"],
        ["Dr. Lee met Mr. J. Smith, e.g. at approx. 5 p.m. on Monday.", "It rained."],
        ["Version 3.5.1 of Node.js is at www.example.org/a.html now.", "Get it."],
        ["The U.S. Army has No. 5 in stock.", "So do I.", "Good."],
        ["Bring nuts, bolts, etc.", "Then start."],
        ["Bring nuts, etc. and start."],
        ["i tried it.", "it failed."],
        ["Well... maybe not."],
        ['He said "Stop."', "We stopped."],
        ['"Why?" he asked.'],
        ["1. Open the lid.", "Close it."],
        ["버전 3.5를 설치했다.", "잘 되나요?", "저는 안 됩니다", "내일 해 볼게요", "감사합니다."],
        ["2019. 5. 1. 보고서.hwp 파일이 필요 없다."],
    ],
)
def test_running_text(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_korean_needs_no_space_after_a_stop():
    sentences = ["고장났다.", "왜일까?", "SSD를 샀다!", "끝."]
    assert split_sentences("".join(sentences)) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (f"{LONG}\nEmacs. Next.", [f"{LONG}\nEmacs.", "Next."]),
        (f"> {LONG}\n> Emacs.\nMy reply", [f"{LONG}\n> Emacs.", "My reply"]),
        (f">> {LONG}\n> another writer", [LONG, "another writer"]),
        (f"JB> {LONG}\nJB> him", [f"{LONG}\nJB> him"]),
        (f"{LONG}\n\nnew paragraph", [LONG, "new paragraph"]),
        (f"{LONG}\n- one\n- two", [LONG, "- one", "- two"]),
        ("For sale\nTwo tyres\n*** ^_^ ***", ["For sale", "Two tyres"]),
        (
            "begin 644 a.gif\nM" + "1TE&.#=A0`'(`/<``" * 3 + "#=A0`'(`/\nEnd",
            ["begin 644 a.gif", "End"],
        ),
        ("Image\nM" + "AX>'" * 15 + "\n> M" + "'AX>" * 15, ["Image"]),
        ("Photo\n" + "iVBORw0KGgoAAAANSUh" * 4, ["Photo"]),
    ],
)
def test_mail_layout(text, sentences, line_end):
    expected = [sentence.replace("\n", line_end) for sentence in sentences]
    assert split_sentences(text.replace("\n", line_end)) == expected


def test_kinds_of_sentence_and_their_removal():
    corpus = sw.analyse([ENGLISH_POST])
    kinds = ["title", "attribution", "quote", *["body"] * 5, "signature"]
    assert corpus.sentence_table()["kind"].tolist() == kinds
    own = corpus.without(SentenceKind.QUOTE, SentenceKind.ATTRIBUTION, SentenceKind.SIGNATURE)
    assert own.sentence_terms() == [corpus.sentence_terms()[s] for s in (0, 3, 4, 5, 6, 7)]


def test_spans_point_into_the_text_as_it_was_given():
    sentences = [
        unicodedata.normalize("NFD", s) for s in ("도서\u200b관에 갔다.", "Café 😀 좋아요!")
    ]
    assert split_sentences("\ufeff" + "  ".join(sentences)) == sentences


@given(st.lists(st.tuples(st.text(), st.text(" \n>|.?-:aB1가니다\u0301\u200b\x00\ud83d😀"))))
def test_spans_are_ordered_and_documents_do_not_affect_each_other(documents):
    corpus = sw.analyse(documents, language="en")
    for row, (_, body) in enumerate(documents):
        alone = sw.analyse([documents[row]], language="en")
        assert corpus[row].sentence_terms() == alone.sentence_terms()
        assert corpus[row].spans.tolist() == alone.spans.tolist()
        assert (np.diff([0, *alone.spans[1:].ravel(), len(body)]) >= 0).all()


@pytest.mark.parametrize("unit", ["word ", "x", ".", "a.", "> ", "a\n", "\u0301", "Dr. "])
def test_a_megabyte_of_one_thing_keeps_the_sentence_after_it(unit):
    text = unit * (1_000_000 // len(unit)) + "\n\nEngine failed"
    for corpus in (sw.analyse([text], language="en"), analyse_words([text])):
        assert corpus.vocabulary[corpus.term_ids[-2:]].tolist() == ["engine", "failed"]


def test_no_plane_of_unicode_is_left_without_its_classes():
    every = np.arange(sys.maxunicode + 1, dtype=np.uint32).view("U1")
    for bit, test in [
        (characters.SPACE, np.strings.isspace),
        (characters.DIGIT, np.strings.isdecimal),
        (characters.LETTER, np.strings.isalpha),
        (characters.UPPER, np.strings.isupper),
        (characters.LOWER, np.strings.islower),
    ]:
        assert np.array_equal(characters.character_classes() & bit > 0, test(every))
