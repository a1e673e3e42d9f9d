"""Compiling ahead of need, in other processes."""

import logging
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import psutil
import pytest

from wekatwin.cli import compile_ahead, sample_runs
from wekatwin.kernels.compiler import cache, jit
from wekatwin.processes import process_pool

compiles = pytest.mark.skipif(os.environ.get("NUMBA_DISABLE_JIT") == "1", reason="no compiler")

#: Prints each kernel that the sample runs miss, and each file that a command needs beyond theirs.
BEYOND = """
import contextlib, io, shlex, sys
from wekatwin import discovery
from wekatwin.cli.main import main
from wekatwin.cli.sample_runs import every_run
from wekatwin.kernels.compiler import cache, jit

for run in every_run():
    run()
for module in discovery.import_all("wekatwin.kernels"):
    for name, value in vars(module).items():
        if isinstance(value, jit.Kernel) and not value.compiled:
            print("never called:", module.__name__, name)
for line in sys.stdin.read().splitlines():
    before = set(cache._in_memory)
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(shlex.split(line)) == 0, line
    for file in set(cache._in_memory) - before:
        print(line, "needs", file.name)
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
def test_the_sample_runs_call_every_kernel_and_leave_no_command_to_compile(tmp_path):
    lines = []
    uses = [(scheme, data) for scheme in SCHEMES for data in ("hepatitis", "heart-s")]
    uses += [(scheme, "labor --target 2") for scheme in REGRESSORS]
    for scheme, data in uses:
        lines += [
            f"evaluate {data} --scheme '{scheme}' --folds 2",
            f"train {data} --scheme '{scheme}' --model saved.model",
            f"predict {data} --model saved.model",
        ]
    for saved in (Path(__file__).parents[1] / "storage/weka/samples").glob("*labor-3.9.7*.gz"):
        test = saved.with_name("labor.test.arff")
        lines.append(f"predict '{test}' --model '{saved}' --weka-version 3.9.7")
    run = python(BEYOND, "\n".join(lines), cwd=tmp_path)
    assert (run.returncode, run.stdout) == (0, ""), run.stderr


@compiles
def test_doctor_compiles_without_java(wekatwin, monkeypatch, tmp_path):
    monkeypatch.setenv("WEKATWIN_JAVA_HOME", str(tmp_path))
    code, output, _ = wekatwin("doctor", "--compile")
    assert code == 0 and "Every learner is compiled" in output


@compiles
def test_a_child_compiles_only_what_its_scheme_needs_and_the_last_first(monkeypatch):
    for module in ("j48.grow", "j48.prune", "trees.tree"):
        for value in vars(import_module(f"wekatwin.kernels.{module}")).values():
            if isinstance(value, jit.Kernel):
                monkeypatch.setattr(value, "compiled", {})
    asked, load = [], cache.load_or_build
    monkeypatch.setattr(
        cache, "load_or_build", lambda file, *how: asked.append(file.name) or load(file, *how)
    )
    sample_runs.compile_scheme("ours=J48 -M 3")
    names = [name.partition("-")[0] for name in asked]
    assert names.index("j48.prune._prune") < names.index("j48.grow.grow")
    assert not any(name.startswith(("bayes", "neighbours")) for name in names)


def test_children_start_once_and_only_if_something_is_compiled(monkeypatch, caplog):
    started = []
    monkeypatch.setattr(compile_ahead, "_submit", lambda tasks, *_, **__: started.append(tasks))
    logger = logging.getLogger("wekatwin.compiler")
    with caplog.at_level(logging.INFO, "wekatwin"), compile_ahead.compiling_ahead(["J48", "IBk"]):
        assert not started
        logger.info("compiling")
        logger.info("compiling")
    assert [[task.args for task in tasks] for tasks in started] == [[("IBk",), ("J48",)]]
    assert not logger.filters


def test_ctrl_c_leaves_no_child():
    with pytest.raises(KeyboardInterrupt), process_pool(1) as pool:
        child = pool.submit(os.getpid).result()
        pool.submit(time.sleep, 600)
        raise KeyboardInterrupt
    assert not psutil.pid_exists(child)


@compiles
def test_a_warm_command_imports_nothing_large():
    program = (
        "import sys; from wekatwin.cli.main import main; main('run J48 -t labor'.split()); "
        "sys.exit(str({'numba', 'pandas', 'scipy', 'sklearn', 'tqdm'} & set(sys.modules)))"
    )
    python(program)  # which may have to compile
    assert python(program).stderr == "set()\n"
