"""MeCab-ko, Komoran, Okt and Kiwi, each as a function from clean text to its content words."""

import re
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

from sentweight.text.java import konlpy_available, start_java

Tagger = Callable[[str, tuple[str, ...]], list[str]]  # takes the text and the parts of speech

# SL and SH are words in Latin script and in Hanja; XR is a root, as 깨끗 is of 깨끗하다.
_SEJONG_TAGS = {
    "noun": ("NNG", "NNP", "SL", "SH"),
    "verb": ("VV",),
    "adjective": ("VA", "XR"),
    "adverb": ("MAG",),
}
_OKT_PARTS = {
    "Noun": "noun",
    "Alpha": "noun",
    "Verb": "verb",
    "Adjective": "adjective",
    "Adverb": "adverb",
}
_HANJA = re.compile("[\u4e00-\u9fff]+")
# Okt's time grows faster than the length of a word.
_UNSPACED = re.compile(r"(?=\S{61})(\S{20,59}[다요]|\S{60})")
_KOMORAN_MORPHEME = re.compile(r"(.+?)/([A-Z]+)(?: |$)")


def check_installed(name: str) -> None:
    """Raise, with the remedy, if an optional tagger cannot run. Otherwise starts nothing."""
    if name in ("komoran", "okt") and not konlpy_available():
        start_java(name)
    if name == "kiwi" and not kiwi_available():
        raise OSError(
            "The kiwi tagger needs the kiwipiepy package, which is not installed. Either install "
            'sentweight\'s kiwi extra, or use tagger="mecab".'
        )


def kiwi_available() -> bool:
    """Whether Kiwi is installed. Starts nothing."""
    return find_spec("kiwipiepy") is not None


@cache
def load_tagger(name: str) -> Tagger:
    """Start a tagger, once in each process. It is shared, so it never learns a user's words."""
    check_installed(name)
    return {"mecab": _mecab, "komoran": _komoran, "okt": _okt, "kiwi": _kiwi}[name]()


@cache
def _sejong_tags(parts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(tag for part in parts for tag in _SEJONG_TAGS[part])


@cache
def _mecab_terms(parts: tuple[str, ...]) -> re.Pattern[str]:
    """Finds a stem or a word in MeCab's lines. An inflected word's stem is in its last feature."""
    tags = _sejong_tags(parts)
    inflected = "|".join(sorted(tags & {"VV", "VA"})) or "(?!)"
    stem = rf"[^\t]++\t(?:{inflected})[^\n]*,([^,/\n]+)/(?:{inflected})/"
    word = rf"([^\t]++)\t(?:{'|'.join(sorted(tags))})[,+]"
    return re.compile(rf"\n(?:{stem}|{word})")


def _mecab() -> Tagger:
    try:
        from mecab_ko import Tagger as MeCab
    except ModuleNotFoundError as error:
        raise OSError(
            "The mecab tagger needs the mecab-ko package, which is not installed. It has no build "
            "for Windows on ARM: there, use an x64 Python, or the konlpy extra with "
            'tagger="komoran".'
        ) from error

    parse = MeCab().parse  # holds the GIL, so threads may share it

    def tag(text: str, parts: tuple[str, ...]) -> list[str]:
        return [stem or word for stem, word in _mecab_terms(parts).findall("\n" + parse(text))]

    return tag


def _komoran() -> Tagger:
    start_java("komoran")
    from konlpy.tag import Komoran

    # One string for the sentence: `pos` crosses into Java twice for each morpheme.
    analyse = Komoran().jki.analyze

    def tag(text: str, parts: tuple[str, ...]) -> list[str]:
        wanted = _sejong_tags(parts)
        morphemes = _KOMORAN_MORPHEME.findall(str(analyse(text).getPlainText()))
        return [word for word, tag in morphemes if tag in wanted]

    return tag


def _okt() -> Tagger:
    start_java("okt")
    from konlpy.tag import Okt

    okt = Okt()
    okt.pos("사전을 읽는다")  # loads the dictionaries before threads compete to

    def tag(text: str, parts: tuple[str, ...]) -> list[str]:
        words = []
        for word, tag in okt.pos(_UNSPACED.sub(r"\1 ", text), stem=True):
            if tag == "Foreign" and "noun" in parts:
                words += _HANJA.findall(word)
            elif _OKT_PARTS.get(tag) in parts:
                words.append(word.removesuffix("다") if tag in ("Verb", "Adjective") else word)
        return words

    return tag


def _kiwi() -> Tagger:
    from kiwipiepy import Kiwi

    kiwi = Kiwi(num_workers=1)
    kiwi.tokenize("사전을 읽는다")  # builds the dictionary before threads compete to

    def tag(text: str, parts: tuple[str, ...]) -> list[str]:
        wanted = _sejong_tags(parts)
        # With its default options, Kiwi would not read the words of a hashtag.
        tokens = kiwi.tokenize(text, match_options=0)
        return [token.form for token in tokens if token.tag.partition("-")[0] in wanted]

    return tag
