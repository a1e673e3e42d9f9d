"""The manual's examples run, and show what they print. Its links lead somewhere."""

import doctest
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import wekatwin as wt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


@pytest.mark.weka
@each_page
def test_the_examples(page, wekatwin):
    names = {}
    for language, block in re.findall(
        r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if language == "python":
            exec(block, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(verbose=False, optionflags=LOOSE)
                .run(example, clear_globs=False)
                .failed
            )
            names = example.globs
        elif language == "console":
            for command, shown in re.findall(
                r"^\$ wekatwin (.*)\n((?:[^$\n].*\n|\n)*)", block, re.M
            ):
                code, out, err = wekatwin(*shlex.split(command))
                assert code in (0, 1), err
                printed = out + "(end)"  # something for the dots to match, if all is shown
                assert doctest.OutputChecker().check_output(shown + "...", printed, LOOSE), out


@each_page
def test_the_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_api_page_names_all_that_is_public():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in wt.__all__ if f"`{name.removesuffix('Regressor')}`" not in page] == []
    assert all(getattr(wt, name).__doc__ for name in wt.__all__)


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("arff_to_sklearn", "RotationForest: 9"),
        ("study_own_data", "RF (J48)"),
        pytest.param("cross_validate_against_weka", "identical", marks=pytest.mark.weka),
    ],
)
def test_the_example_scripts(script, shown, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script])
    runpy.run_path(str(ROOT / "scripts" / f"{script}.py"), run_name="__main__")
    assert shown in capsys.readouterr().out


def test_the_table_of_options_is_the_one_that_the_declarations_give():
    page = runpy.run_path(str(ROOT / "scripts" / "option_table.py"))["page"]()
    assert page == (ROOT / "docs" / "options.md").read_text("utf-8")
