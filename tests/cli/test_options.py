import pytest

from wekatwin.cli.options import check_output, rejoined
from wekatwin.errors import DataError


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["--scheme", "'J48", "-M", "5'", "--seed", "2"], ["--scheme", "J48 -M 5", "--seed", "2"]),
        (["--scheme='J48", "-U'", "--scheme", "'IBk'"], ["--scheme=J48 -U", "--scheme", "IBk"]),
        (["--scheme", "'Vote", "-B", "J48 -U'"], ["--scheme", 'Vote -B "J48 -U"']),
        (["'my", "data.arff'"], ["my data.arff"]),
    ],
)
def test_what_cmd_exe_splits_is_joined(words, expected):
    assert rejoined(words) == expected


@pytest.mark.parametrize("word", ["'90s", "'a'", "trees.J48 '-M 5' -217", "'"])
def test_other_apostrophes_stay(word):
    assert rejoined(["--target", word, "vote"]) == ["--target", word, "vote"]


def test_a_link_into_a_missing_folder_is_refused_before_the_work(tmp_path):
    (tmp_path / "out.csv").symlink_to(tmp_path / "gone" / "out.csv")
    with pytest.raises(DataError, match=r"there is no folder .*gone"):
        check_output(tmp_path / "out.csv", [])
