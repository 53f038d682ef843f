import json
import re
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numba
import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight import _parallel
from sentweight.categorizer.features.records import as_records

# Runs past 255 would overflow a count that NumPy keeps in one byte.
ODD_TEXTS = [
    "",
    "가" * 300 + "\r\n" + "a" * 300 + "\n" + ">" * 300 + " deep. No. 5 e.g. Dr. Lee, etc. C++17",
    "Kim writes:\n| JB> a\n1. item\n- item\nM" + "AX>'" * 15 + "\n" + "aB3+" * 16 + "\n--\nKim",
    "打印机坏了。请帮忙👍 أَحْمَد؟ " + "ภาษาไทย" * 6 + " ภาษา 감사합니다 좋아요 2019. 5. 1. \ud800",
]

SOURCE = """
class Words:
    def count(self, text):
        return len(text.split("#"))
"""


def double(number):
    return 2 * number


def test_a_read_only_install_keeps_its_loops_in_the_cache_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr("os.access", lambda *_: False)
    assert _parallel.compiled(double)(21) == 42
    assert list((tmp_path / _parallel.text_source_digest()).rglob("*double*.nbc"))


def test_loops_compile_where_no_folder_is_writable(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError("Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr("os.makedirs", refuse)
        with pytest.raises(RuntimeError, match="cannot cache"):
            numba.njit(cache=True)(double)
        loop = _parallel.compiled(double)
        assert loop(21) == 42
    assert loop.machine_code.signatures


def count_up(numbers):
    for i in range(len(numbers)):
        numbers[i] += 1


def test_a_loop_is_compiled_once_its_allowance_is_spent(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    loop, numbers, is_compiled = _parallel.compiled_after(25)(count_up), np.zeros(10), []
    for _ in range(3):
        loop(numbers)
        is_compiled.append(loop.machine_code is not None)
    assert is_compiled == [False, False, True]
    assert numbers.tolist() == [3] * 10


def arrays_in(value):
    if isinstance(value, tuple):
        return [array for each in value for array in arrays_in(each)]
    return [value] if isinstance(value, np.ndarray) else []


@pytest.mark.parametrize("by_script", [False, True])
def test_loops_give_the_same_bits_as_python_and_as_machine_code(by_script, monkeypatch):
    lines = (Path(__file__).parent / "text" / "hard-texts.jsonl").read_text("utf-8").splitlines()
    hard = [json.loads(line)["text"][:2000] for line in lines]
    posts = pd.concat([sw.load_corpus(name)[::10] for name in ("sample-en", "sample-ko")])
    model = sw.TextCategorizer().fit(posts, posts["label"])._fitted.model.words.vectorizer
    texts = [*zip(posts["title"], posts["body"], strict=True), *(("Re: C#", t) for t in hard)]
    texts += [("", text) for text in ODD_TEXTS]
    call, compared = _parallel.Loop.__call__, set()

    def both_ways(loop, *arguments):
        if loop.allocates:
            return call(loop, *arguments)
        copies = deepcopy(arguments)
        monkeypatch.setattr(loop, "allowance", 0)
        call(loop, *arguments)
        with np.errstate(all="ignore"):
            loop.function(*copies)
        for ours, theirs in zip(arrays_in(arguments), arrays_in(copies), strict=True):
            assert ours.tobytes() == theirs.tobytes(), loop.__name__
        compared.add(loop.__name__)

    monkeypatch.setattr(_parallel.Loop, "__call__", both_ways)
    rules = replace(model.rules, by_script=by_script)
    replace(model, rules=rules).vectorize(as_records(texts, [], {}))
    sources = (path.read_text("utf-8") for path in Path(sw.__file__).parent.rglob("*.py"))
    assert compared == set(re.findall(r"@compiled_after.*\ndef (\w+)", "".join(sources)))


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("text):", "text):  # why\n", True),
        ("text):", 'text):\n        """How many."""', True),
        ("class Words:", '"""Module."""\nclass Words:\n    """Class."""', True),
        ('"#"', '"# "', False),
        ("len(", "set(", False),
    ],
)
def test_the_digest_follows_code_and_not_prose(old, new, same, monkeypatch, tmp_path):
    module = tmp_path / "text" / "english" / "words.py"
    module.parent.mkdir(parents=True)
    monkeypatch.setattr(_parallel, "__file__", str(tmp_path / "_parallel.py"))
    digests = []
    for source in (SOURCE, SOURCE.replace(old, new)):
        module.write_text(source)
        digests.append(_parallel.text_source_digest.__wrapped__())
    assert (digests[0] == digests[1]) is same
