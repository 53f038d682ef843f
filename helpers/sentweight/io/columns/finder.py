"""Finding a table's header, and asking for the columns that text/naming.py cannot tell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median_low, mode
from typing import Any

from sentweight.io.cells import clean_name
from sentweight.io.columns.labels import holds_marks
from sentweight.io.notices import counted, listed, warn
from sentweight.text.naming import (
    SECOND_NAMES,
    USUAL_NAMES,
    Choice,
    ColumnError,
    called,
    choose_columns,
    is_prose,
    key,
    quoted,
    review_columns,
)

HEADER_ROWS = 50

# Where a row is (its number, or a file's name), and its cells.
Row = tuple[int | str, list[Any]]
Columns = str | Sequence[str] | None


@dataclass(frozen=True)
class Table:
    """A header, and rows of the same width that are read as they are asked for."""

    header: list[str]
    rows: Iterable[Row]


class ColumnFinder:
    """What the user, and a model that ``remembered`` its columns, say about a table."""

    def __init__(
        self,
        *,
        title: str | None = None,
        body: Columns = None,
        label: Columns = None,
        label_separator: str | None = None,
        fields: Columns = None,
        header: bool | None = None,
        remembered: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(header, bool | None):
            raise ValueError(f"header must be True, False or None, not {header!r}.")
        given = {"body": body, "title": title, "label": label, "fields": fields}
        self.named = {role: names for role, each in given.items() if (names := _names(each))}
        if len(self.named.get("title", ())) > 1:
            raise ValueError(f"The title is one column, not {listed(self.named['title'])}.")
        self.header, self.remembered = header, remembered or {}
        if label_separator is None:
            label_separator = self.remembered.get("label_separator")
        if label_separator == "" or not isinstance(label_separator, str | None):
            raise ValueError(
                f'The label separator must be text, such as ";", not {label_separator!r}.'
            )
        self.separator = label_separator
        self.several_labels = bool(label_separator) or ("label" in self.named and _is_list(label))
        self._body_is_one = isinstance(body, str)
        self._expects_none = header is None and self.remembered.get("header") is False
        taken = {key(name) for names in self.named.values() for name in names}
        self._keys = {}
        for role in ("title", "body", "label"):
            likely = {*USUAL_NAMES[role], *map(key, self.remembered.get(role, ()))} - taken
            keys = set(map(key, self.named.get(role, ()))) or likely
            # Where columns go by number, a cell that holds a number names nothing.
            self._keys[role] = {
                each for each in keys if not (self._expects_none and each.isdigit())
            }
        self._second_titles = set() if "title" in self.named else set(SECOND_NAMES["title"]) - taken

    def score(self, cells: Iterable[Any]) -> int:
        """How much these cells look like the header: 4 for naming the body, 2 or 1 for others."""
        keys = {_key(cell) for cell in cells}
        title, body, label = (bool(keys & self._keys[role]) for role in ("title", "body", "label"))
        return 4 * body + 2 * label + (2 * title or bool(keys & self._second_titles))

    def names_text(self, cells: Iterable[Any]) -> bool:
        """Whether these cells name a title or a body."""
        return any(_key(cell) in self._keys["title"] | self._keys["body"] for cell in cells)

    def lacks_header(self, rows: Sequence[Row]) -> bool:
        """Whether the user says so, or the model's file had none and this one shows none."""
        if not self._expects_none:
            return self.header is False
        position = self.header_position(rows)
        cells = [] if position is None else rows[position][1]
        return not self.names_text(cells) or self._holds_prose(cells)

    def header_position(self, rows: Sequence[Row]) -> int | None:
        """The first row that names the most columns; failing any, the first well-filled row.

        Within a run of rows with prose, one is a document even if its category is "content".
        """
        widths = [_filled(cells) for _, cells in rows]
        if not any(widths):
            return None
        usual = 1 if self.header else median_low(filter(None, widths))
        first = next(position for position, width in enumerate(widths) if 2 * width > usual)
        if self.header:
            return first
        scores = [self.score(cells) for _, cells in rows]
        for at in range(first + 2, len(rows)):
            if 0 < scores[at] <= 4 and widths[at] == widths[at - 1] == widths[at - 2]:
                scores[at] *= not all(self._holds_prose(row[1]) for row in rows[at - 1 : at + 1])
        return scores.index(max(scores)) if any(scores) else first

    def below_header(self, rows: Iterator[Row]) -> Table:
        """The table in a grid of cells that may start with a banner."""
        top = list(islice(rows, HEADER_ROWS))
        position = self.header_position(top)
        if position is None:
            raise ValueError(f"It is empty, or has no header in its first {HEADER_ROWS} rows.")
        if self.lacks_header(top):
            first = [clean_name(cell) for cell in top[0][1]]
            if review_columns(first) and self.numbered(first):  # a review of such a table
                return Table(first, chain(top[1:], rows))
            width = mode(len(cells) for _, cells in top if _filled(cells))
            return Table(_numbers(width), chain(top, rows))
        header = top[position][1]
        above = [row for row in top[:position] if _filled(row[1])]
        # An obvious banner passes without a word; anything that may be data does not.
        if any(_filled(cells) >= _filled(header) or self.score(cells) > 1 for _, cells in above):
            warn(f"Skipped {counted([place for place, _ in above], 'above the header')}.")
        return Table([clean_name(cell) for cell in header], chain(top[position + 1 :], rows))

    def numbered(self, header: list[str]) -> bool:
        """Whether these names are the numbers given to a table without a header."""
        own = header[: min(review_columns(header), default=None)]
        return (self.header is False or self._expects_none) and own == _numbers(len(own))

    def find(self, header: list[str], sample: list[Row], *, labels: bool) -> Choice:
        """Each role's columns; the label's only if ``labels``. ``sample`` is the first rows."""
        roles = ["body", "title", *["label", "split"] * labels]
        roles += ["fields"] * ("fields" in self.named)
        named = self.named
        if self.numbered(header) and len(header) == 1 and not named.keys() & {"title", "body"}:
            named = named | {"body": header}
        try:
            choice = choose_columns(
                header, lambda at: column(sample, at), named, self.remembered, roles
            )
        except ColumnError as error:
            raise self.which_column(error.role, header, sample, str(error)) from None
        for role, names in self.named.items():
            for name in names if role in roles else ():
                several = len(called(name, header))
                if several > 1 and role != "label" and (role != "body" or self._body_is_one):
                    raise ValueError(f"{several} columns are called {name!r}; rename one.")
        used = list(chain(*choice.positions.values()))
        if len(set(used)) < len(used):
            raise ValueError("The title, body, label and fields must be different columns.")
        for notice in choice.notices:
            warn(notice)
        return choice

    def which_column(
        self, role: str, header: list[str], sample: list[Row], problem: str
    ) -> ValueError:
        """The error that shows the first rows, and the options that would read them."""
        flag = role.removesuffix("s")
        rows = [header] * (not self.numbered(header)) + [cells for _, cells in sample[:2]]
        shown = " / ".join(listed([clean_name(each)[:40] for each in row], most=6) for row in rows)
        grid = [[clean_name(cell) for cell in column(sample, at)] for at in range(len(header))]
        if not self.numbered(header) and not self.header and self._is_document(header, grid):
            guesses = {each: _likeliest(each, grid) + 1 for each in ("label", "body")[-len(grid) :]}
            python = ", ".join(f'{each}="{number}"' for each, number in guesses.items())
            flags = "".join(f" --{each} {number}" for each, number in guesses.items())
            return ValueError(
                f"{problem}, and there seems to be no header. The first rows are {shown}. "
                "If so, give header=False (--no-header on the command line) and name the columns "
                f"by number, perhaps {python}, or --no-header{flags}. "
                f"If not, name the {flag} with {role}= (--{flag} on the command line)."
            )
        marked = [name for name, cells in zip(header, grid, strict=True) if holds_marks(cells)]
        if role == "label" and "label" not in self.named and len(marked) > 1:
            return ValueError(
                f"{problem}. The columns are {listed(header, most=40)}. Name it with label= "
                f"(--label on the command line). If each of {listed(marked)} marks a label, "
                "give them all, as a list or by repeating --label."
            )
        likely = header[_likeliest(role, grid)] if role in ("body", "label") and sample else ""
        return ValueError(
            f"{problem}. The columns are {listed(header, most=40)}. Which holds the {flag}? "
            f"Name it with {role}= (--{flag} on the command line)"
            f"{f', perhaps {quoted([likely])}' if likely else ''}. The first rows are {shown}."
        )

    def _holds_prose(self, cells: list[Any]) -> bool:
        """Whether any cell is prose, other than a long name that is being looked for."""
        return any(is_prose(clean_name(cell)) and not self.score([cell]) for cell in cells)

    def _is_document(self, header: list[str], grid: list[list[str]]) -> bool:
        """Whether a header looks like the rows below it. This only words the error."""
        repeats = any(name and name in cells for name, cells in zip(header, grid, strict=True))
        return self.score(header) < 4 and (repeats or self._holds_prose(header))


def column(rows: Iterable[Row], position: int) -> list[Any]:
    return [cells[position] for _, cells in rows]


def _likeliest(role: str, grid: list[list[str]]) -> int:
    """To suggest in an error: the body has the most text, and the label the fewest values."""
    positions = range(len(grid))
    body = max(positions, key=lambda at: sum(map(len, set(grid[at]))))
    if role == "body":
        return body
    values = [len(set(cells) - {""}) for cells in grid]
    return min(positions, key=lambda at: (at == body, values[at] < 2, values[at]))


def _is_list(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _names(given: Any) -> list[str]:
    return [*dict.fromkeys(filter(None, map(clean_name, given if _is_list(given) else [given])))]


def _numbers(width: int) -> list[str]:
    return [str(number) for number in range(1, width + 1)]


def _key(cell: Any) -> str:
    return key(clean_name(cell))


def _filled(cells: list[Any]) -> int:
    return sum(bool(clean_name(cell)) for cell in cells)
