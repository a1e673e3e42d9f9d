import os
import subprocess

import pytest

from wekatwin.cli.shell import command_text


def written_on(system, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.platform", system)
        return command_text(words)


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_ordinary_commands_are_the_same_on_every_system(system):
    words = ["study", "José's R&D.csv", r"C:\data\a.arff", "--scheme", "IBk -K 3", "0,5", ""]
    expected = r'''study "José's R&D.csv" "C:\data\a.arff" --scheme "IBk -K 3" 0,5 ""'''
    assert written_on(system, words) == expected


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("a%PATH%b", '"a"^%"PATH"^%"b"'),
        ('-F "a & b"', '"-F ""a & b"""'),
        ("my data\\", '"my data\\\\"'),
        ("$5!", '"$5!"'),
    ],
)
def test_what_cmd_would_act_on_stays_text(word, text):
    assert written_on("win32", [word]) == text


@pytest.mark.skipif(os.name != "posix", reason="runs sh")
def test_sh_gets_every_word_back():
    words = ["$HOME", "`a`", "it's", '-F "a \\"b\\" c"', "a\\", "\\\\b", "*", "~", "a\nb", "5%", ""]
    command = written_on("linux", ["printf", "%s|", *words])
    assert subprocess.check_output(["sh", "-c", command], text=True).split("|")[:-1] == words
