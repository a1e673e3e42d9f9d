from datetime import UTC, datetime, timedelta

import pytest

from wekatwin import DataError, read_arff
from wekatwin.bridge.engine import WekaEngine
from wekatwin.data.arff.dates import _ZONES, format_date, parse_date
from wekatwin.release import release_named

FORMS = [
    ("yyyy-MM-dd", "2020-2-9 and more"),
    ("yyyy-MM-dd", "1582-10-15"),
    ("yyyy G", "1844 AD"),
    ("EEE HH:mm", "Tue 09:30"),
    ("yyyyMMddHHmm", "202002290630"),
    ("d/M/yy", "7/3/99"),
    ("d/M/yy", "7/3/31"),
    ("d/M/yy", "7/3/1850"),
    ("ss.S", "05.25"),
    ("h:mm a", "12:05 am"),
    ("hh 'o''clock'", "12 o'clock"),
    ("kk:mm", "24:00"),
    ("yyyy-mm-dd", "2020-45-03"),
    ("yyyy-DDD", "2020-366"),
    ("EEE, d MMM yyyy HH:mm Z", "saturday, 7 MARCH 2020 01:15 GMT+2:30"),
    ("yyyy-MM-dd HHXXX", "2020-03-07 01-05:30"),
    ("yyyy-MM-dd HHX", "2020-03-07 01Z"),
    *[("yyyy-MM-dd z", f"2020-03-07 {zone}") for zone in _ZONES],
]


@pytest.mark.weka
def test_dates_are_read_as_weka_reads_them(tmp_path):
    path = tmp_path / "dates.arff"
    header = "".join(f'@attribute d{i} date "{pattern}"\n' for i, (pattern, _) in enumerate(FORMS))
    path.write_text(f"@relation r\n{header}@data\n" + ",".join(f'"{text}"' for _, text in FORMS))
    with WekaEngine(release_named("3.9")) as weka:
        expected = weka.read(path).values[0]
    found = read_arff(path).values[0]
    assert dict(zip(FORMS, found, strict=True)) == dict(zip(FORMS, expected, strict=True))


def test_modern_dates_agree_with_pythons_calendar():
    for days in range(-141_000, 400_000, 397):
        moment = datetime(1970, 1, 1, 13, 5, 9, tzinfo=UTC) + timedelta(days)
        text, pattern = moment.strftime("%Y-%m-%d %j %u %I:%M:%S"), "yyyy-MM-dd DDD u hh:mm:ss"
        assert format_date(moment.timestamp() * 1000, pattern) == text
        assert parse_date(text + "PM", pattern + "a") == moment.timestamp() * 1000


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("2021-02-29", "yyyy-MM-dd"),
        ("1582-10-10", "yyyy-MM-dd"),
        ("2021-13-01", "yyyy-MM-dd"),
        ("2021/01/01", "yyyy-MM-dd"),
        ("Mon 2020-03-07", "E yyyy-MM-dd"),
        ("13:00", "hh:mm"),
        ("01 +2500", "HH Z"),
        ("01 Mars", "HH z"),
        ("2021-01-01", None),
        ("2021-01-01", ""),
    ],
)
def test_an_impossible_date_is_refused(text, pattern):
    with pytest.raises(DataError, match="is not a date of the form"):
        parse_date(text, pattern)


@pytest.mark.parametrize(
    ("text", "pattern", "cause"),
    [
        ("1500-02-29", "yyyy-MM-dd", "Julian calendar"),
        ("7/3/99", "d/M/yyyy", "Julian calendar"),
        ("1844 BC", "yyyy G", "Julian calendar"),
        ("2020-06-15", "YYYY-MM-dd", "'YYYY' .* counts by weeks"),
        ("2021-01", "yyyy-ww", "'ww' .* counts by weeks"),
    ],
)
def test_weeks_and_julian_dates_are_refused_by_name(text, pattern, cause):
    with pytest.raises(DataError, match=cause):
        parse_date(text, pattern)
