"""Finding a table's header, and asking for the columns that text/naming.py cannot tell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile
from statistics import median_low, mode
from typing import Any

from sentweight.io.cells import clean_name
from sentweight.io.columns import advice
from sentweight.io.columns.chosen import ChosenColumns
from sentweight.io.notices import counted, listed, warn
from sentweight.io.table import Row, Table, column
from sentweight.text.naming import (
    SECOND_NAMES,
    SUGGEST_COLUMNS,
    USUAL_NAMES,
    Choice,
    ColumnError,
    added_columns,
    called,
    choose_columns,
    ignored_prose,
    is_prose,
    key,
)

HEADER_ROWS = 50

# What a row scores for naming each column. The body outweighs either of the others.
_BODY, _TITLE, _LABEL, _SECOND_TITLE = 4, 2, 2, 1
_OWN_NAMES = ("title", "body", "label", "split")
# The first column that `predict`, `review` or `suggest` adds to a table.
_FIRST_ADDED = ("predicted", "row", "suggested")

Columns = str | Sequence[str] | None


class ColumnFinder:
    """What the user, and a model that ``remembered`` its columns, say about a table.

    ``date`` or ``group`` names a column that decides what is tested, and is read beside the rest.
    For ``one_of_several`` files, a name that this one lacks may be meant for another.
    """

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
        date: str | None = None,
        group: str | None = None,
        evidence: str | None = None,
        one_of_several: bool = False,
    ) -> None:
        if not isinstance(header, bool | None):
            raise ValueError(f"header must be True, False or None, not {header!r}.")
        self.header = header
        self.remembered = remembered or {}
        self.one_of_several = one_of_several
        self._expects_no_header = header is None and self.remembered.get("header") is False

        given = {"body": body, "title": title, "label": label, "fields": fields}
        given |= {"date": date, "group": group, "evidence": evidence}
        self.named = {role: names for role, each in given.items() if (names := _names(each))}
        if len(self.named.get("title", ())) > 1:
            raise ValueError(f"The title is one column, not {listed(self.named['title'])}.")
        if evidence is not None and len(self.named.get("evidence", ())) != 1:
            raise ValueError(f"The evidence must be the name of one column, not {evidence!r}.")
        self._body_is_one = isinstance(body, str)
        self.protocol_role = next((role for role in ("date", "group") if role in self.named), None)
        if self.protocol_role:
            (name,) = self.named[self.protocol_role]
            takes_the_label = key(name) in USUAL_NAMES["label"] and "label" not in self.named
            if name in _OWN_NAMES or takes_the_label:
                raise self._needs_own_column()

        if label_separator is None:
            label_separator = self.remembered.get("label_separator")
        if label_separator == "" or not isinstance(label_separator, str | None):
            raise ValueError(
                f'The label separator must be text, such as ";", not {label_separator!r}.'
            )
        self.separator = label_separator
        lists_labels = "label" in self.named and _is_list(label) and not one_of_several
        self.several_labels = bool(label_separator) or lists_labels

        taken = {key(name) for names in self.named.values() for name in names}
        self._keys = {role: self._sought(role, taken) for role in ("title", "body", "label")}
        self._second_titles = set() if "title" in self.named else set(SECOND_NAMES["title"]) - taken

    def _sought(self, role: str, taken: set[str]) -> set[str]:
        """The keys of the names by which a header would show this role."""
        if role in self.named:
            keys = set(map(key, self.named[role]))
            if self.one_of_several:
                keys |= set(USUAL_NAMES[role]) - taken
        else:
            keys = {*USUAL_NAMES[role], *map(key, self.remembered.get(role, ()))} - taken
        # Where columns go by number, a cell that holds a number names nothing.
        return {each for each in keys if not (self._expects_no_header and each.isdigit())}

    def score(self, cells: Iterable[Any]) -> int:
        """How much these cells look like the header."""
        keys = {_key(cell) for cell in cells}
        score = 0
        if keys & self._keys["body"]:
            score += _BODY
        if keys & self._keys["label"]:
            score += _LABEL
        if keys & self._keys["title"]:
            score += _TITLE
        elif keys & self._second_titles:
            score += _SECOND_TITLE
        return score

    def names_text(self, cells: Iterable[Any]) -> bool:
        """Whether these cells name a title or a body."""
        return any(_key(cell) in self._keys["title"] | self._keys["body"] for cell in cells)

    def lacks_header(self, rows: Sequence[Row]) -> bool:
        """Whether the user says so, or the model's file had none and this one shows none."""
        if not self._expects_no_header:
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
        for position in range(first + 2, len(rows)):
            names_little = 0 < scores[position] <= _BODY
            in_a_run = widths[position] == widths[position - 1] == widths[position - 2]
            with_row_above = rows[position - 1 : position + 1]
            if names_little and in_a_run and all(self._holds_prose(c) for _, c in with_row_above):
                scores[position] = 0
        return scores.index(max(scores)) if any(scores) else first

    def below_header(self, rows: Iterator[Row]) -> Table:
        """The table in a grid of cells that may start with a banner."""
        top = list(islice(rows, HEADER_ROWS))
        position = self.header_position(top)
        if position is None:
            raise ValueError(f"It is empty, or has no header in its first {HEADER_ROWS} rows.")
        if self.lacks_header(top):
            first = [clean_name(cell) for cell in top[0][1]]
            if self.numbered(first) and not first[-1].isdigit():  # our output for such a table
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
        own = _before_added(header)
        expected = self.header is False or self._expects_no_header
        return expected and bool(own) and own == _numbers(len(own))

    def find(
        self, header: list[str], sample: list[Row], *, labels: bool, need_labels: bool = False
    ) -> ChosenColumns:
        """Each role's columns; the label's only if ``labels``. ``sample`` is the first rows."""
        roles = ["body", "title"]
        if labels:
            roles += ["label", "split"]
        named = self._named_in(header)
        roles += [role for role in ("fields", "date", "group", "evidence") if role in named]
        own = _before_added(header)
        if self.numbered(header) and len(own) == 1 and not named.keys() & {"title", "body"}:
            named = named | {"body": own}

        def first_cells(position: int) -> list[Any]:
            return column(sample, position)

        try:
            choice = choose_columns(header, first_cells, named, self.remembered, roles)
        except ColumnError as error:
            raise self._which_column(error.role, header, sample, str(error)) from None
        self._refuse_repeated_names(header, roles)
        self._refuse_shared_columns(choice)
        _refuse_suggestions_as_labels(choice)
        if "evidence" in named and "body" not in choice.positions:
            problem = "The evidence needs a column of its own, and no other is the body"
            raise self._which_column("body", header, sample, problem)
        for notice in choice.notices:
            warn(notice)
        if need_labels and "label" not in choice.positions:
            problem = "No column has a usual name for the label"
            raise self._which_column("label", header, sample, problem)

        fields = self._fields(header)
        not_texts = map(key, [*fields, *self.expected("label"), *self.expected("evidence")])
        unnamed_texts = [role for role in ("title", "body") if role not in named]
        return ChosenColumns(
            header=header,
            has_header=not self.numbered(header),
            positions={role: each for role, each in choice.positions.items() if role in _OWN_NAMES},
            fields=fields,
            evidence=self._evidence(choice),
            label_separator=self.separator,
            guessed=[name for role in unnamed_texts for name in choice.names(role)],
            unused=[header[position] for position in choice.unused()],
            ignored_prose=ignored_prose(choice, first_cells, not_texts),
        )

    def expected(self, role: str) -> Sequence[str]:
        """The names that the user gave for a role, or else those that the model remembers."""
        return self.named.get(role, self.remembered.get(role, ()))

    def label_names(self, header: list[str]) -> list[str]:
        """The columns in which labels are typed, or would be: the table may not have them yet."""
        if named := self._named_in(header).get("label"):
            return named
        remembered = [name for name in self.remembered.get("label", ()) if called(name, header)]
        taken = {key(name) for names in self.named.values() for name in names}
        usual = [name for name in header if key(name) in set(USUAL_NAMES["label"]) - taken]
        if len(usual) > 1 and not remembered:
            raise ValueError(
                f"The label could be any of {listed(usual)}. Name one, or a new column, "
                "with --label."
            )
        return remembered or usual or ["label"]

    def _named_in(self, header: list[str]) -> dict[str, list[str]]:
        """The names that this table must have. Every file needs the fields."""
        if not self.one_of_several:
            return self.named
        present = {
            role: [name for name in names if role == "fields" or called(name, header)]
            for role, names in self.named.items()
        }
        return {role: names for role, names in present.items() if names}

    def _fields(self, header: list[str]) -> dict[str, int]:
        found = {name: called(name, header) for name in self.expected("fields")}
        fields = {name: positions[0] for name, positions in found.items() if positions}
        if clashes := fields.keys() & set(_OWN_NAMES):
            raise ValueError(f"A field cannot be called {min(clashes)!r}; rename that column.")
        return fields

    def _evidence(self, choice: Choice) -> dict[str, int]:
        """Only if the user names it: what a model remembers is merely kept from other roles."""
        if "evidence" not in choice.positions:
            return {}
        (name,), (position,) = self.named["evidence"], choice.positions["evidence"]
        if sum(position in positions for positions in choice.positions.values()) > 1:
            raise ValueError(f"The evidence needs a column of its own, not {name!r}.")
        if name in _OWN_NAMES:
            raise ValueError(f"The evidence cannot be called {name!r}; rename that column.")
        return {name: position}

    def _refuse_repeated_names(self, header: list[str], roles: list[str]) -> None:
        may_repeat = {"label"} if self._body_is_one else {"label", "body"}
        for role in roles:
            for name in self.named.get(role, ()):
                count = len(called(name, header))
                if count > 1 and role not in may_repeat:
                    raise ValueError(f"{count} columns are called {name!r}; rename one.")

    def _refuse_shared_columns(self, choice: Choice) -> None:
        """Only a field may also be the date or the group."""
        own = [position for role in _OWN_NAMES for position in choice.positions.get(role, ())]
        used = own + choice.positions.get("fields", [])
        if len(set(used)) < len(used):
            raise ValueError("The title, body, label and fields must be different columns.")
        if self.protocol_role and choice.positions[self.protocol_role][0] in own:
            raise self._needs_own_column()

    def _needs_own_column(self) -> ValueError:
        return ValueError(
            f"--{self.protocol_role} needs a column other than the text, the label and the split."
        )

    def _which_column(
        self, role: str, header: list[str], sample: list[Row], problem: str
    ) -> ValueError:
        has_header = not self.numbered(header)
        grid = advice.as_grid(header, sample)
        for name in self.expected("evidence"):  # long, but never to be suggested as the body
            for position in called(name, header):
                grid[position] = [""] * len(sample)
        rows_shown = advice.first_rows(header if has_header else None, sample)
        if added := added_columns(header):  # never to be advised as text or label
            grid = [cells for position, cells in enumerate(grid) if position not in added]
            header = [name for position, name in enumerate(header) if position not in added]
        if has_header and not self.header and self._is_document(header, grid):
            way_out = advice.without_header(role, grid, rows_shown)
            return ValueError(f"{problem}, and there seems to be no header. {way_out}")
        marked = advice.marked_columns(header, grid)
        if role == "label" and "label" not in self.named and len(marked) > 1:
            return ValueError(f"{problem}. {advice.with_marks(header, marked)}")
        lacks_label = not self.expected("label") and self._keys["label"].isdisjoint(
            map(key, header)
        )
        way_out = advice.name_the_column(role, header, grid, rows_shown, lacks_label)
        return ValueError(f"{problem}. {way_out}")

    def _holds_prose(self, cells: list[Any]) -> bool:
        """Whether any cell is prose, other than a long name that is being looked for."""
        return any(is_prose(clean_name(cell)) and not self.score([cell]) for cell in cells)

    def _is_document(self, header: list[str], grid: list[list[str]]) -> bool:
        """Whether a header looks like the rows below it. This only words the error."""
        columns = list(zip(header, grid, strict=True))
        if self.score(header) >= _BODY or any(_heads_numbers(*each) for each in columns):
            return False
        if any(name and name in cells for name, cells in columns):
            return True
        # A long name is prose too, but a document's label would recur among few categories.
        heads_categories = any(0 < 4 * len(set(cells) - {""}) <= len(cells) for cells in grid)
        return self._holds_prose(header) and not heads_categories


def holds_suggestions(header: Sequence[str]) -> bool:
    """Whether this is a sheet that `suggest` wrote."""
    return bool(added_columns(header, [SUGGEST_COLUMNS]))


def _refuse_suggestions_as_labels(choice: Choice) -> None:
    if set(added_columns(choice.header, [SUGGEST_COLUMNS])) & {*choice.positions.get("label", ())}:
        raise ValueError(
            "Suggestions are not labels. Copy those that you agree with into the label column."
        )


def _before_added(header: list[str]) -> list[str]:
    return list(takewhile(lambda name: name not in _FIRST_ADDED, header))


def _heads_numbers(name: str, cells: list[str]) -> bool:
    """Whether a name with no digit stands above numbers or dates."""
    filled = list(filter(None, cells))
    numbers = sum(not any(map(str.isalpha, cell)) for cell in filled)
    return bool(name) and not any(map(str.isdigit, name)) and 2 * numbers > len(filled)


def _is_list(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _names(given: Any) -> list[str]:
    names = map(clean_name, given if _is_list(given) else [given])
    return list(dict.fromkeys(filter(None, names)))


def _numbers(width: int) -> list[str]:
    return [str(number) for number in range(1, width + 1)]


def _key(cell: Any) -> str:
    return key(clean_name(cell))


def _filled(cells: list[Any]) -> int:
    return sum(bool(clean_name(cell)) for cell in cells)
