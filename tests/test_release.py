import pytest

from wekatwin.errors import SchemeError
from wekatwin.release import RELEASES, release_named


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("version", "name"),
    [("3.9.7", "3.9"), (3.9, "3.9"), ("3.8", "3.8.7"), ("3.6.14", "3.6")]
    + [(name, name) for name in ["3.6", "3.9", "3.9.1", *(f"3.8.{n}" for n in range(8))]],
)
def test_a_release_that_we_match_is_named_without_a_warning(version, name):
    assert release_named(version) is RELEASES[name]


@pytest.mark.parametrize(
    ("version", "name", "assumed"),
    [
        ("3.6.10", "3.6", "3.6.14"),
        ("3.8.9", "3.8.7", "3.8.7"),
        ("3.8.10", "3.8.7", "3.8.7"),
        ("3.8.x", "3.8.7", "3.8.7"),
        ("3.8.2-SNAPSHOT", "3.8.2", "3.8.2"),
        ("3.9.8", "3.9", "3.9.7"),
    ],
)
def test_another_version_runs_and_says_what_is_assumed(version, name, assumed):
    with pytest.warns(UserWarning, match=f"assumes that {version} behaves as {assumed} does"):
        assert release_named(version).name == name


@pytest.mark.parametrize("version", ["3.7", "3.7.13", "3.80", "3", "", None])
def test_another_line_of_releases_is_refused(version):
    with pytest.raises(SchemeError, match=r"Unknown WEKA version .* 3\.8\.0 to 3\.8\.7"):
        release_named(version)


def test_releases_are_ordered_by_age_and_not_by_number():
    since = {name for name, release in RELEASES.items() if release.is_at_least("3.8.6")}
    assert since == {"3.8.6", "3.8.7", "3.9.6", "3.9"}
    assert {name for name in RELEASES if not RELEASES[name].is_at_least("3.8.0")} == {"3.6"}
