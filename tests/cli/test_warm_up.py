"""Compiling ahead of need, in other processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from wekatwin import compiling
from wekatwin.cli.warm_up import ahead, crew
from wekatwin.cli.warm_up.rehearsals import needed_by

compiles = pytest.mark.skipif(os.environ.get("NUMBA_DISABLE_JIT") == "1", reason="no compiler")

UNREHEARSED = """
import importlib, pkgutil
from wekatwin import kernels
from wekatwin.cli.warm_up.rehearsals import REHEARSALS
from wekatwin.kernels.compiler.jit import _Kernel

for rehearsal in REHEARSALS.values():
    rehearsal()
for found in pkgutil.walk_packages(kernels.__path__, "wekatwin.kernels."):
    for name, value in vars(importlib.import_module(found.name)).items():
        if isinstance(value, _Kernel) and not value.signatures:
            print(found.name, name)
"""

#: Each specialisation that a command asks for, beyond those of the rehearsals.
BEYOND = """
import contextlib, io, shlex, sys
from wekatwin.cli.main import main
from wekatwin.cli.warm_up.rehearsals import REHEARSALS
from wekatwin.kernels.compiler.cache import _ForgivingCache

for rehearsal in REHEARSALS.values():
    rehearsal()
load = _ForgivingCache.load_overload

def noting(cache, signature, context):
    print(line, cache, signature, file=sys.__stdout__)
    return load(cache, signature, context)

_ForgivingCache.load_overload = noting
for line in sys.stdin.read().splitlines():
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(shlex.split(line)) == 0, line
"""

SCHEMES = [
    *("J48 -R", "J48 -B", "NaiveBayes -K", "NaiveBayes -D", "IBk -K 3 -X -I", "RandomTree -N 2"),
    *("RotationForest -I 2 -W IBk", "RandomSubSpace -W NaiveBayes", "RandomForest -I 2 -O"),
    *("Bagging -represent-copies-using-weights -W J48", "AdaBoostM1 -P 90", "AdaBoostM1 -Q -W J48"),
]
REGRESSORS = ["REPTree", "RandomForest -I 2", "IBk -X", "RotationForest -I 2 -W DecisionStump"]


def python(program, given="", **where):
    return subprocess.run(
        [sys.executable, "-c", program], input=given, capture_output=True, text=True, **where
    )


@compiles
def test_the_rehearsals_call_every_kernel():
    run = python(UNREHEARSED)
    assert (run.returncode, run.stdout) == (0, ""), run.stderr


@compiles
def test_after_the_rehearsals_no_command_compiles(tmp_path):
    lines = []
    uses = [(scheme, data) for scheme in SCHEMES for data in ("hepatitis", "heart-s")]
    uses += [(scheme, "labor --target 2") for scheme in REGRESSORS]
    for scheme, data in uses:
        lines += [
            f"evaluate {data} --scheme '{scheme}' --folds 2",
            f"train {data} --scheme '{scheme}' --model saved.model",
            f"predict {data} --model saved.model",
        ]
    for saved in (Path(__file__).parents[1] / "storage" / "weka" / "samples").glob("*labor*.gz"):
        lines.append(f"predict '{saved.with_name('labor.test.arff')}' --model '{saved}'")
    run = python(BEYOND, "\n".join(lines), cwd=tmp_path)
    assert (run.returncode, run.stdout) == (0, ""), run.stderr


@compiles
def test_doctor_compiles_without_java(wekatwin, monkeypatch, tmp_path):
    monkeypatch.setenv("WEKATWIN_JAVA_HOME", str(tmp_path))
    code, output, _ = wekatwin("doctor", "--compile")
    assert code == 0 and "Every learner is compiled" in output


def test_a_scheme_needs_its_members_rehearsals_and_no_others():
    wanted = ["J48 pruning", "RotationForest LAPACK", "J48", "RotationForest"]
    assert needed_by(["ours=RotationForest -I 3", "no such thing"]) == wanted


def test_a_crew_starts_once_and_only_if_something_is_compiled(monkeypatch):
    started = []
    monkeypatch.setattr(ahead._Watcher, "_start_crew", lambda _: started.append(True))
    with ahead.compiling_ahead(["J48"]):
        compiling.announce(None)
        assert not started
        for name in ("one", None, "another"):
            compiling.announce(name)
    assert started == [True] and not compiling.watchers


def test_ctrl_c_leaves_no_child(monkeypatch):
    children, start = [], crew._start_child
    monkeypatch.setattr(crew, "_start_child", lambda: children.append(start()) or children[-1])
    with pytest.raises(KeyboardInterrupt), crew.crew(["J48", "IBk"], 2):
        raise KeyboardInterrupt
    assert [child.poll() is not None for child in children] == [True, True]


def test_a_child_whose_parent_is_gone_exits_at_once():
    with crew._start_child() as child:
        child.stdin.write(b"J48 in every way\n" * 1000)
        child.stdin.close()
        assert len(child.stdout.readlines()) < 1000
    assert child.returncode == 0
