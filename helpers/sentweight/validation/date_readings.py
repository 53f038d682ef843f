"""The ways in which a column of dates, as people save them, can be read.

Libraries read each cell. What a cell leaves open, such as whether its day comes first, only the
whole column can settle.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
from dateutil.parser import parse

ADVICE = "Save the dates as year-month-day, such as 2024-03-12 or 2024-03-12T09:15+09:00."

# A date such as 12/03/2024, perhaps after a weekday or a time.
_THREE_NUMBERS = re.compile(
    r"^(\D*(?:\d\d?:[\d:]+\D+)?)(\d\d?)[./ -]+(\d\d?)[./ -]+(\d{4}|\d\d(?![\d:]))"
)
# Where the year, month and day are among those numbers.
_ORDERS = {"month": (2, 0, 1), "day": (2, 1, 0), "year": (0, 1, 2)}
_YEARS_LIKE_DAYS = 20  # numbers spread this widely are days, if others can be the years
_ISO_DATE = re.compile(r"^(\d{4})-(\d\d)-(\d\d)")
_MONTH_AND_YEAR = re.compile(r"([A-Za-z]{3,9})-(\d\d)")  # Excel's Oct-23
_STAMP = r"(?:19|20)\d\d(?:\d{4}|\d{8}|\d{10})?"  # 2024, 20240312, and that with a time

_UNIX_START, _EXCEL_START = datetime(1970, 1, 1, tzinfo=UTC), datetime(1899, 12, 30)
_COUNTS = {
    r"\d{5}(?:[.,]\d+)?": (_EXCEL_START, timedelta(days=1)),
    r"\d{9,10}(?:[.,]\d+)?": (_UNIX_START, timedelta(seconds=1)),
    rf"(?!{_STAMP}$)\d{{12,13}}": (_UNIX_START, timedelta(milliseconds=1)),
}

_US_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONES = _US_ZONES | {"UTC": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "CEST": 2, "JST": 9, "KST": 9}
_FURTHEST_ZONES = (-12, 14)
_NO_DATE = datetime(1700, 1, 1)  # what a lone time or month is completed with


class Reading(NamedTuple):
    """One way to read a column."""

    moments: list[datetime]
    seconds: np.ndarray
    doubt: str  # how it differs from the likeliest, to follow "The dates"


def possible_readings(cells: pd.Series) -> Iterator[Reading]:
    """The likeliest reading, and then each other that the column allows."""
    texts = [normalize("NFKC", cell).strip() for cell in cells]
    for pattern, (start, unit) in _COUNTS.items():
        if all(re.fullmatch(pattern, text) for text in texts):
            counts = np.array([float(text.replace(",", ".")) for text in texts])
            yield Reading([start + count * unit for count in counts.tolist()], counts, "")
            return

    order, *other_orders = _possible_orders(texts, cells.name)
    likeliest = _read(texts, order, cells)
    yield likeliest
    yield from _in_other_zones(likeliest)
    example = next(filter(_THREE_NUMBERS.match, texts), None)
    for other in other_orders:
        choice = " or the ".join(sorted([order, other]))
        doubt = f"could have the {choice} first, as in {example!r}"
        yield _read(texts, other, cells)._replace(doubt=doubt)

    # Excel converts the dates that it can take in its own order, and leaves the others as text.
    converted = [found for text in texts if (found := _ISO_DATE.match(text))]
    if example and converted and all(int(found[3]) <= 12 for found in converted):
        swapped = [_ISO_DATE.sub(r"\1-\3-\2", text) for text in texts]
        doubt = (
            f"mix {converted[0].string!r} with {example!r}. A spreadsheet may have swapped the day "
            "and month of those that it converted"
        )
        yield _read(swapped, order, cells)._replace(doubt=doubt)


def _possible_orders(texts: list[str], column: object) -> list[str]:
    """What may come first in dates of three numbers, the order with the closest dates first."""
    found = [match for text in dict.fromkeys(texts) if (match := _THREE_NUMBERS.match(text))]
    if not found:
        return ["month"]
    dates = {order: _dates(found, order) for order in _ORDERS}
    possible = {order: each for order, each in dates.items() if not each.hasnans}
    if not possible:
        days, months = ([each.string for each in found if int(each[n]) > 12] for n in (2, 3))
        if days and months:
            raise ValueError(
                f"The dates in {column!r} mix day first ({days[0]!r}) with month first "
                f"({months[0]!r}). {ADVICE}"
            )
        return ["day" if days else "month"]  # reading them names the cell that is no date

    orders = sorted(possible, key=lambda order: possible[order].max() - possible[order].min())
    closest = possible[orders[0]].year
    if (closest == 2001).all():  # these may as well be the first of each month
        return orders
    widest = max(_YEARS_LIKE_DAYS, 2 * np.ptp(closest) + 1)
    return [order for order in orders if np.ptp(possible[order].year) < widest]


def _dates(found: list[re.Match[str]], order: str) -> pd.DatetimeIndex:
    texts = [_iso_date(each, order) for each in found]
    return pd.to_datetime(texts, format="%Y-%m-%d", errors="coerce")


def _iso_date(found: re.Match[str], order: str) -> str:
    year, month, day = (int(found[2 + place]) for place in _ORDERS[order])
    return f"{_full_year(year)}-{month:02}-{day:02}"


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _read(texts: list[str], order: str, cells: pd.Series) -> Reading:
    parsed = {text: _moment(text, order) for text in set(texts)}
    moments = [moment for text in texts if (moment := parsed[text])]
    if len(moments) < len(texts):
        unread = cells[[parsed[text] is None for text in texts]]
        raise ValueError(
            f"{len(unread):,} of {len(cells):,} cells in {cells.name!r} cannot be read as a date; "
            f"the first is {unread.iloc[0][:60]!r}, in row {unread.index[0]}. {ADVICE}"
        )
    zones = [_zone_name(moment) for moment in moments]
    hours = _known_zones(set(zones))
    seconds = [
        moment.timestamp()
        if zone is None
        else moment.replace(tzinfo=UTC).timestamp() - 3600 * hours.get(zone, 0)
        for moment, zone in zip(moments, zones, strict=True)
    ]
    return Reading(moments, np.array(seconds), "")


def _in_other_zones(reading: Reading) -> Iterator[Reading]:
    """The reading with each unknown zone moved as far east, and as far west, as zones go."""
    zones = [_zone_name(moment) for moment in reading.moments]
    names = set(zones)
    for name in sorted(each for each in names - set(_known_zones(names)) if each is not None):
        in_zone = np.array([zone == name for zone in zones])
        doubt = f"have the unknown time zone {name!r}" if name else "have a time zone only in part"
        for hours in _FURTHEST_ZONES:
            yield Reading(reading.moments, reading.seconds - 3600 * hours * in_zone, doubt)


def _moment(text: str, order: str) -> datetime | None:
    if re.fullmatch(r"\d*[.,]?\d*", text) and not re.fullmatch(_STAMP, text):
        return None
    if found := _MONTH_AND_YEAR.fullmatch(text):
        text = f"{found[1]} {_full_year(int(found[2]))}"
    text = _THREE_NUMBERS.sub(lambda found: found[1] + _iso_date(found, order), text)
    text = re.sub(r"\.(?= |$)", " ", text)
    try:
        if text.isascii():
            text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)  # dateutil would reverse the sign
            moment = parse(text, default=_NO_DATE, tzinfos=_zone_as_written)
        else:
            moment = _east_asian_parser().get_date_data(text).date_obj
    except (ValueError, OverflowError):
        return None
    return moment if moment and moment.year > _NO_DATE.year else None


@cache
def _east_asian_parser() -> Any:
    """dateparser knows these languages' words, but is too slow to read every column."""
    from dateparser.date import DateDataParser

    settings = {
        "PARSERS": ["absolute-time"],
        "DATE_ORDER": "YMD",
        "REQUIRE_PARTS": ["year"],
        "RELATIVE_BASE": _NO_DATE,
    }
    return DateDataParser(languages=["ko", "ja", "zh"], settings=settings)


def _zone_as_written(name: str | None, offset: int | None) -> timezone | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    return timezone(timedelta(), name) if name else None


def _zone_name(moment: datetime) -> str | None:
    """Its letters, an empty string for no zone, or None for an offset."""
    name = moment.tzname() or ""
    return name if name.isalpha() or not name else None


def _known_zones(names: set[str | None]) -> dict[str, int]:
    # Alone, CST may as well be China's.
    return _ZONES if names.isdisjoint(_US_ZONES) else _ZONES | {"CST": -6}
