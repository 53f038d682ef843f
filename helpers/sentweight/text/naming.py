"""Which of a table's columns hold what: one rule for files and for DataFrames.

A role takes the columns that the user names, else those that the model was trained on, else the
one column of a usual name. Titles alone will do, but not while another column holds prose.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, product
from typing import Any

USUAL_NAMES = {
    "body": ("body", "text", "content", "description", "본문", "내용"),
    "title": ("title", "subject", "headline", "제목"),
    "label": ("label", "category", "class", "topic", "분류", "카테고리"),
    "split": ("split",),
}
# Help desks' names for the title. Beside a usual one they mean something else, such as an abstract.
SECOND_NAMES = {"title": ("shortdescription", "summary")}
# Elsewhere these hold a file's name or a verdict, so they are the body only where they hold prose.
PROSE_NAMES = ("abstract", "feedback", "document")
# What `review` and `suggest` add to a table. They are about the documents, and no part of them.
REVIEW_COLUMNS = ("row", "suggested", "doubt", "sentence")
SUGGEST_COLUMNS = ("row", "suggested", "score", "sentence")
# The key under which a model remembers the columns that repeated its labels, and are never text.
LABEL_COPIES = "label_copies"
SAMPLE_ROWS = 200
_PROSE_WORDS = 4
# Thai to Myanmar, kana, Han and Hangul: about two characters make a word.
_DENSE = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff가-힣]")

Names = Mapping[str, Sequence[str]]


class ColumnError(ValueError):
    """The columns of a role cannot be told. The caller adds how its user can name them."""

    def __init__(self, role: str, problem: str) -> None:
        super().__init__(problem)
        self.role = role


@dataclass(frozen=True)
class Choice:
    """The positions of each role's columns, and a notice for each remembered one not found."""

    header: Sequence[str]
    positions: dict[str, list[int]]
    notices: list[str]

    def names(self, role: str) -> list[str]:
        return list(dict.fromkeys(self.header[each] for each in self.positions.get(role, ())))

    def unused(self) -> list[int]:
        used = {each for positions in self.positions.values() for each in positions}
        return [each for each in range(len(self.header)) if each not in used]


def choose_columns(
    header: Sequence[str],
    sample: Callable[[int], Iterable[Any]],
    named: Names,
    remembered: Mapping[str, Any],
    roles: Sequence[str] = ("body", "title"),
) -> Choice:
    """Apply the rule. ``sample`` gives the first cells of the column at a position.

    >>> choose_columns(["Summary", "Text"], lambda position: [], {}, {}).positions
    {'body': [1], 'title': [0]}
    """
    taken = {key(name) for names in named.values() for name in names}
    recalled = {
        role: [name for name in remembered.get(role, ()) if key(name) not in taken]
        for role in ("body", "title", "label", "fields")
        if role not in named
    }
    taken |= {key(name) for names in recalled.values() for name in names}
    taken |= {key(name) for role in (LABEL_COPIES, "evidence") for name in remembered.get(role, ())}

    choice = Choice(header, {}, [])
    lacking = {}
    for role in roles:
        names = named.get(role, recalled.get(role, ()))
        missing = [name for name in names if not called(name, header)]
        if missing and role in named:
            raise ColumnError(role, f"No column is called {missing[0]!r}")
        found = [each for name in names for each in called(name, header)]
        if not found and role not in named:
            found = _usual(role, header, taken)
        if found:
            choice.positions[role] = list(dict.fromkeys(found))
        if missing:
            lacking[role] = missing
    if "body" not in choice.positions:
        wants_titles = "title" in named or bool(recalled.get("title") and not recalled.get("body"))
        prose = [] if wants_titles else ignored_prose(choice, sample, taken)
        likely = [
            at for at, name in enumerate(header) if name in prose and key(name) in PROSE_NAMES
        ]
        if len(likely) == 1:
            choice.positions["body"] = likely
        else:
            _check_titles_will_do(choice, recalled.get("body", []), prose)
    for role, missing in lacking.items():
        choice.notices.append(
            f"The model was trained with {quoted(missing)} as the {role}, which is missing; "
            f"using {quoted(choice.names(role)) or 'no ' + role}."
        )
    return choice


def _check_titles_will_do(choice: Choice, missing_body: list[str], prose: list[str]) -> None:
    problem = "No column has a usual name for the body"
    if missing_body:
        problem += f", and the model's {quoted(missing_body)} is missing"
    if "title" not in choice.positions:
        raise ColumnError("body", problem)
    if prose:
        raise ColumnError("body", f"{problem}, but there is prose in {quoted(prose)}")


def ignored_prose(
    choice: Choice, sample: Callable[[int], Iterable[Any]], taken: Iterable[str] = ()
) -> list[str]:
    """The unused columns, other than labels, of which a quarter of the texts are distinct prose."""
    not_texts = {*taken, *USUAL_NAMES["label"]}
    candidates = set(choice.unused()) - set(added_columns(choice.header))
    names = []
    for position in sorted(candidates):
        name = choice.header[position]
        texts = [cell for cell in sample(position) if isinstance(cell, str) and cell.strip()]
        if key(name) in not_texts or not texts:
            continue
        if 4 * sum(map(is_prose, set(texts))) >= len(texts):
            names.append(name)
    return list(dict.fromkeys(names))


def is_prose(text: str) -> bool:
    """Whether a text is mostly words, and has four or more.

    >>> [is_prose(text) for text in ("It will not print", "我的打印机坏了啊", "Mon 3 May 9 AM")]
    [True, True, False]
    """
    text = text[:300]
    tokens = text.split()
    words = sum(any(map(str.isalpha, token)) and not re.search(r"\d", token) for token in tokens)
    words = max(words, len(_DENSE.findall(text)) // 2)
    return words >= _PROSE_WORDS and 3 * words >= 2 * len(tokens)


@lru_cache(1024)
def key(name: str) -> str:
    """A name without its letter case, or the spaces, hyphens and underscores between its words.

    >>> key(" Short_Description"), key("_class")
    ('shortdescription', '_class')
    """
    return re.sub(r"(?<=[^\W_])[\s_-]+(?=[^\W_])", "", name.strip()).casefold()


def called(name: str, header: Sequence[str]) -> list[int]:
    """The positions of the columns of exactly this name, or else of nearly this name."""
    exact = [position for position, each in enumerate(header) if each == name]
    return exact or [position for position, each in enumerate(header) if key(each) == key(name)]


def free_names(names: Sequence[str], header: Iterable[str]) -> list[str]:
    """Names for columns to add, all with the first suffix that no column has.

    >>> free_names(["row", "doubt"], ["text", "row"])
    ['row_2', 'doubt_2']
    """
    taken, suffixes = set(header), chain([""], (f"_{number}" for number in count(2)))
    suffix = next(each for each in suffixes if taken.isdisjoint(name + each for name in names))
    return [name + suffix for name in names]


def added_columns(
    header: Sequence[str], kinds: Sequence[Sequence[str]] = (REVIEW_COLUMNS, SUGGEST_COLUMNS)
) -> list[int]:
    """The positions of the columns that `review` or `suggest` added, if all are there.

    >>> added_columns(["sentence", "row_2", "suggested_2", "doubt_2", "sentence_2"])
    [1, 2, 3, 4]
    """
    for name, kind in product(reversed(header), kinds):
        if found := re.fullmatch(rf"{kind[0]}(_\d+)?", name):
            names = [each + (found[1] or "") for each in kind]
            if set(names) <= set(header):
                return [header.index(each) for each in names]
    return []


def quoted(names: Iterable[str]) -> str:
    return " + ".join(repr(name[:60]) for name in names)


def _usual(role: str, header: Sequence[str], taken: set[str]) -> list[int]:
    for names in (USUAL_NAMES[role], *([name] for name in SECOND_NAMES.get(role, ()))):
        found = [place for place, name in enumerate(header) if key(name) in set(names) - taken]
        rivals = [header[each] for each in found]
        if len(found) == 1:
            return found
        # A doubtful split, or second name, is not worth stopping for.
        if found and role != "split" and names == USUAL_NAMES[role]:
            if len(set(rivals)) == 1:
                raise ColumnError(role, f"{len(rivals)} columns are called {rivals[0]!r}")
            raise ColumnError(role, f"The {role} could be any of {', '.join(map(repr, rivals))}")
    return []
