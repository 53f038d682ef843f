"""The error for a column that cannot be told: the first rows, and the options to read them."""

from sentweight.io.cells import clean_name
from sentweight.io.columns.labels import holds_marks
from sentweight.io.notices import listed
from sentweight.io.option_names import caller_has_every_option, no_header, option
from sentweight.io.table import Row, column
from sentweight.text.naming import quoted

# Each column's first cells, as text.
Grid = list[list[str]]


def as_grid(header: list[str], sample: list[Row]) -> Grid:
    return [list(map(clean_name, column(sample, position))) for position in range(len(header))]


def first_rows(header: list[str] | None, sample: list[Row]) -> str:
    """The header, if there is one, and two rows, on one line."""
    rows = [cells for _, cells in sample[:2]]
    if header is not None:
        rows.insert(0, header)
    return " / ".join(listed([clean_name(cell)[:40] for cell in row], most=6) for row in rows)


def without_header(role: str, grid: Grid, rows_shown: str) -> str:
    """For a table whose first row seems to be a document."""
    roles = ("label", "body") if len(grid) > 1 else ("body",)
    guesses = {each: _likeliest(each, grid) + 1 for each in roles}
    arguments = ", ".join(f'{each}="{number}"' for each, number in guesses.items())
    flags = " ".join(f"--{each} {number}" for each, number in guesses.items())
    guess = f", perhaps {arguments}, or --no-header {flags}" if caller_has_every_option() else ""
    return (
        f"The first rows are {rows_shown}. "
        f"If so, give {no_header()} and name the columns by number{guess}. "
        f"If not, name the {_flag(role)} with {_option(role)}."
    )


def marked_columns(header: list[str], grid: Grid) -> list[str]:
    """The columns of yes and no, each of which may stand for a label."""
    return [name for name, cells in zip(header, grid, strict=True) if holds_marks(cells)]


def with_marks(header: list[str], marked: list[str]) -> str:
    """For a table that seems to have a column for each label."""
    advice = f"The columns are {listed(header, most=40)}. Name it with {_option('label')}."
    if not caller_has_every_option():
        return advice
    return (
        f"{advice} If each of {listed(marked)} marks a label, give them all, as a list or by "
        "repeating --label."
    )


def name_the_column(
    role: str, header: list[str], grid: Grid, rows_shown: str, lacks_label: bool
) -> str:
    """For any other table. If it ``lacks_label`` too, one message asks for both."""
    guess = ""
    if role in ("body", "label") and any(grid):
        likeliest = header[_likeliest(role, grid)]
        guess = f", perhaps {quoted([likeliest])}" if likeliest else ""
        label = header[_likeliest("label", grid)]
        if role == "body" and lacks_label and label not in ("", likeliest):
            guess += f", and any label with {_option('label')}, perhaps {quoted([label])}"
    return (
        f"The columns are {listed(header, most=40)}. Which holds the {_flag(role)}? "
        f"Name it with {_option(role)}{guess}. The first rows are {rows_shown}."
    )


def _flag(role: str) -> str:
    return role.removesuffix("s")


def _option(role: str) -> str:
    if role in ("date", "group"):  # which only the command line has
        return f"--{role}"
    return option(role, flag=f"--{_flag(role)}")


def _likeliest(role: str, grid: Grid) -> int:
    """The body has the most text, and the label the fewest values."""
    positions = range(len(grid))
    body = max(positions, key=lambda position: sum(map(len, set(grid[position]))))
    if role == "body":
        return body
    n_values = [len(set(cells) - {""}) for cells in grid]
    return min(positions, key=lambda each: (each == body, n_values[each] < 2, n_values[each]))
