import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sentweight as sw
from sentweight._places import data_directory
from sentweight.text import split_sentences
from sentweight.text.english import reference, rules, stop_words
from sentweight.text.english.tagger import tag_sentences
from sentweight.text.english.tokenizer import tokenize


@pytest.mark.parametrize(
    ("sentence", "tokens"),
    [
        ("We've paid $1,000, haven't we?", "We 've paid $ 1,000 , have n't we ?"),
        ("O'Neil's e-mail (see below)...", "O'Neil 's e-mail ( see below ) ..."),
        ("Read https://example.org/a?b=1 now", "Read https://example.org/a?b=1 now"),
    ],
)
def test_tokens(sentence, tokens):
    assert tokenize(sentence) == tokens.split()


def test_brills_files_are_read():
    assert (len(rules.lexicon()), len(rules.context_rules())) == (94_118, 290 - 3)
    assert rules.unknown_word_rules()[0] == ("NN", "NNS", "hassuf", "s")


def test_unknown_words_are_guessed_from_spelling_and_neighbours():
    tags = tag_sentences([["blorfs"], ["blorfly"], ["Blorf"], ["blorf"], ["would", "blorf"]])
    assert [sentence[-1] for sentence in tags] == ["NNS", "RB", "NNP", "NN", "VB"]


def test_the_first_word_of_a_title_is_kept_if_it_is_a_noun():
    titles = [(title, "") for title in ("Engine noise", "Brake pads", "Xterm fonts", "New tyres")]
    kept = [["engine", "noise"], ["brake", "pads"], ["xterm", "fonts"], ["tyres"]]
    assert sw.analyse(titles).sentence_terms() == kept


def test_treebank_accuracy_and_agreement_with_nltk():
    path = data_directory() / "treebank-sample.jsonl"
    if not path.exists():
        pytest.skip("the Treebank sample is not on disk")
    gold = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    sentences = [[word for word, _ in sentence] for sentence in gold]
    tags = tag_sentences(sentences)
    right = [
        a == b for s, t in zip(gold, tags, strict=True) for (_, a), b in zip(s, t, strict=True)
    ]
    assert sum(right) / len(right) >= 0.945
    assert tags == [reference.tag(sentence) for sentence in sentences]


RULE_WORDS = sorted(
    {c.value for rule in rules.context_rules() for c in rule.conditions if c.feature == "word"}
    - {rules.BOUNDARY}
)
AFFIXES = sorted({rule.value for rule in rules.unknown_word_rules()} - {rules.BOUNDARY})
WORDS = st.sampled_from(RULE_WORDS + AFFIXES) | st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "un", "a", "Z"]),
    st.sampled_from(["walk", "zorp", "Quick", "DOS", "é", "7"]),
    st.sampled_from(["", *AFFIXES]),
)


@given(st.lists(st.lists(WORDS, max_size=12), max_size=12))
def test_compiled_tagger_equals_nltk(sentences):
    assert tag_sentences(sentences) == [reference.tag(words) for words in sentences]
    restored = [reference.tag(reference.restore_case(words)) for words in sentences]
    assert tag_sentences(sentences, restore_case=True) == restored


def test_corpus_wide_terms_equal_the_readable_route():
    def content_words(sentence):
        words = tokenize(sentence)
        tagged = zip(words, reference.tag(reference.restore_case(words)), strict=True)
        kept = [word.lower().rstrip(".") for word, tag in tagged if tag.startswith(("NN", "VB"))]
        kept = [w for w in kept if w[:1].isalnum() and any(map(str.isalpha, w)) and w != "n't"]
        return [w for w in kept if w not in stop_words() and not {"@", "/"} & set(w)]

    documents = sw.load_corpus("sample-en")
    expected = [
        content_words(sentence.replace("\n>", "\n "))
        for title, body in zip(documents["title"], documents["body"], strict=True)
        for sentence in (title, *split_sentences(body))
    ]
    assert sw.analyse(documents).sentence_terms() == expected
