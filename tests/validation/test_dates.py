"""The latest fifth of a column of dates."""

import numpy as np
import pandas as pd
import pytest

from sentweight.validation.dates import latest_fifth

MOMENTS = pd.Series(pd.date_range("2023-11-20 01:15", periods=50, freq="79h")).sample(
    frac=1, random_state=0
)


def latest(*cells):
    return latest_fifth(pd.Series(cells, range(2, len(cells) + 2), name="When"))[0].test.tolist()


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%S.000Z",
        "%Y%m%d",
        "%d/%b/%y %I:%M %p",
        "%a, %d %b %Y %H:%M:%S -0800 (PST)",
        "%B %d, %Y",
        "%d/%m/%Y %H:%M",
        "%m/%d/%Y",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%y",
        "%d. %m. %Y",
        "%H:%M %d/%m/%Y",
        "%Y. %m. %d. %H:%M",
        "%Y. %m. %d. 오후 3:15:00",
        "%Y년 %m월 %d일",
        "%y년 %m월 %d일",
        "%y.%m.%d",
        "%Y年%m月%d日",
        "%d %b %Y %H:%M AEST",
    ],
)
def test_forms(form):
    cells = [moment.to_pydatetime().strftime(form) for moment in MOMENTS]
    assert latest(*cells) == np.flatnonzero(MOMENTS.index >= 40).tolist()


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2024-03-12T23:00:00-05:00", "2024-03-13T09:00:00+09:00"),
        ("12 Mar 2024 09:00 PST", "12 Mar 2024 11:00 EST"),
        ("2024-03-12 09:00 UTC", "2024-03-12 10:00 GMT+0900"),
        ("12 Mar 2024 09:00 CST", "12 Mar 2024 09:30 EST"),
        ("14 Mar 2024 09:00 AEST", "12 Mar 2024 11:00 UTC"),  # wherever AEST is
        ("2024년 3월 12일 09:00 UTC", "2024년 3월 12일 10:00 KST"),
        ("2024. 3. 12. 오전 1:15", "2024. 3. 12. 오전 12:15"),
        ("23년 01월 02일", "22년 12월 28일"),
        ("Jan-24", "Oct-23"),
        ("12/Mar/24 1:15 PM", "12/Mar/24 9:15 AM"),
        ("2024. 3. 12. 오후 1:15", "2024. 3. 12. 오전 9:15"),
        ("2024-04-13", "13/03/2024"),
        ("45363.5", "45363"),
        ("1710234900", "999999999"),
        ("02/02/2024", "01/02/2024"),  # whichever comes first
    ],
)
def test_order(later, earlier):
    assert latest(later, earlier) == [0]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("23년 10월 02일", "2023-10-02"),
        ("2023년 10월 2일 월요일", "2023-10-02"),
        ("2023.10.02(월)", "2023-10-02"),
        ("2023년 10월 02일 02시 16분", "2023-10-02 02:16"),
        ("2023年10月02日", "2023-10-02"),
        ("2023年10月2日 星期一 下午3:15", "2023-10-02 15:15"),
        ("2023년 10월", "2023-10-01"),
        ("Oct-23", "2023-10-01"),
        ("Oct 2, 2023, 3:15\u202fPM", "2023-10-02 15:15"),
        ("45201,09444", "2023-10-02 02:16"),
        ("202310020216", "2023-10-02 02:16"),
        ("1696212960000", "2023-10-02 02:16"),
    ],
)
def test_the_first_tested_date_as_read(written, meant):
    earlier = {"45201,09444": "45000", "1696212960000": "1600000000000"}.get(written, "2001-01-01")
    _, first, read_as = latest_fifth(pd.Series([written, earlier]))
    assert first == written
    assert pd.Timestamp(read_as).tz_localize(None).round("min") == pd.Timestamp(meant)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("zones.csv", "unknown time zone 'AEST'"), ("dates_year_first.csv", "day or the year first")],
)
def test_files_that_leave_the_order_open(cases, name, cause):
    with pytest.raises(ValueError, match=cause):
        latest_fifth(pd.read_csv(cases / name)["Created"])


def test_equal_dates_stay_on_one_side():
    assert latest(*["2024-01-01"] * 6, *["2024-01-02"] * 3, "2 Jan 2024") == [6, 7, 8, 9]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2024", "02/01/2024"], "day or the month first"),
        (["13/02/2024", "02/13/2024"], "mix day first"),
        (["24.03.12", "24.04.01"], "day or the year first"),
        (["22-12-01", "23-01-01", "23-10-01"], "day or the year first"),
        (["20.08.03", "21.02.02", "23.01.01"], "day or the year first"),
        ([f"{year:02}/{13 - year // 2:02}/01" for year in range(2, 25)], "the year first"),
        (["2024-12-01", "2024-01-03", "13/02/2024"], "may have swapped the day and month"),
        (["12 Mar 2024 10:00 IST", "12 Mar 2024 05:00 UTC"], "unknown time zone 'IST'"),
        (["12 Mar 2024 10:00 CST", "12 Mar 2024 05:00 UTC"], "unknown time zone 'CST'"),
        (["2024년 3월 12일 10:00 AEST", "2024년 3월 12일 05:00 UTC"], "time zone 'AEST'"),
        (["2024-03-12 09:00", "2024-03-12 10:00+09:00"], "time zone only in part"),
        (["2024-01-01", "Oct 23"], "cannot be read"),
        (["2024-01-01", "10월 2일"], "cannot be read"),
        (["2024-01-01", "2023년 2월 30일"], "cannot be read"),
        (["2024-01-01", "어제"], "cannot be read"),
        (["13/01/2024", "30/02/2024"], "'30/02/2024', in row 3"),
        (["2024-01-01", "soon"], "'soon', in row 3"),
        (["2024-01-01", "9:15"], "cannot be read"),
        (["2024-01-01", "2024-02-30"], "cannot be read"),
        (["7", "120324"], "2 of 2 cells"),
        (["2024-01-01", "1 Jan 2024"], "is the same"),
    ],
)
def test_refusals(cells, cause):
    with pytest.raises(ValueError, match=cause):
        latest(*cells)
