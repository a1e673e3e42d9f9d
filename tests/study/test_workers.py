import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ALL_COMPLETED, ThreadPoolExecutor

import psutil
import pytest
from pandas.testing import assert_frame_equal

import wekatwin as wt
from wekatwin.study import workers

DATA = ["labor", "echoc", "vote"]
GRID = {"schemes": ["J48", "RandomSubSpace -W J48"], "repeats": 3, "report": False}
CELLS = 3 * 2 * 11


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return wt.run_study(DATA, tmp_path_factory.mktemp("alone"), n_jobs=1, **GRID)


def assert_same(study, expected):
    timeless = (each.results.drop(columns="cpu_seconds") for each in (study, expected))
    assert_frame_equal(*timeless, check_exact=True)
    assert_frame_equal(study.tables["diversity"], expected.tables["diversity"], check_exact=True)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def stored(folder):
    return len(list(folder.glob("cells/[!.]*.json")))


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_study_holds_its_folder_and_workers_until_it_is_stopped(tmp_path, expected, stop):
    script, out = tmp_path / "unguarded.py", tmp_path / "out"
    script.write_text(
        "import signal, wekatwin\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"wekatwin.run_study({DATA}, {str(out)!r}, n_jobs=2, **{GRID})"
    )
    with psutil.Popen([sys.executable, script], stderr=subprocess.DEVNULL) as parent:
        wait_until(lambda: stored(out) >= 2 or parent.poll() is not None)
        design = (out / "study.json").read_bytes()
        with pytest.raises(wt.DataError, match="Another study is running"):
            wt.run_study("labor", out, schemes="J48")
        assert (out / "study.json").read_bytes() == design
        children = parent.children(recursive=True)
        parent.send_signal(getattr(signal, stop))
    wait_until(lambda: all(map(ended, children)))
    assert len(children) >= 2 and 2 <= stored(out) < CELLS
    assert_same(wt.run_study(DATA, out, n_jobs=2, **GRID), expected)


@pytest.fixture
def waits(monkeypatch):
    """The time-out of each wait for a worker. On Windows, Ctrl-C is noticed only between them."""
    seen = []

    def wait(futures, timeout=None, return_when=ALL_COMPLETED):
        seen.append(timeout)
        return real(futures, timeout, return_when)

    real = workers.wait
    monkeypatch.setattr(workers, "wait", wait)
    return seen


def test_a_scheme_that_kills_its_worker_fails_alone(tmp_path, waits):
    from sklearn.dummy import DummyClassifier

    class Fatal(DummyClassifier):
        def fit(self, *_, **__):
            os._exit(1)

    with pytest.warns(UserWarning, match="worker process died"):
        study = wt.run_study(
            "labor", tmp_path, schemes=[Fatal(), "J48"], noise=0, n_jobs=2, report=False
        )
    assert len(study.failures) == 1 and "Fatal" in study.failures.scheme.item()
    assert len(study.results) == 100
    assert waits and all(seconds is not None and seconds < 1 for seconds in waits)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler on loopback, and two worker processes that are given no path to the study."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, scheduler_kwargs={"dashboard": False}, **options
    ) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads=1", f"--local-directory={tmp_path / 'scratch'}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_dask_gives_the_same_results_though_a_worker_is_killed(tmp_path, expected, cluster):
    local, workers = cluster
    out = tmp_path / "out"
    with ThreadPoolExecutor(1) as thread:
        study = thread.submit(wt.run_study, DATA, out, scheduler=local.scheduler_address, **GRID)
        wait_until(lambda: stored(out) >= 4 or study.done())
        workers[0].kill()
        assert stored(out) < CELLS
        assert_same(study.result(), expected)


def test_on_dask_a_cell_that_kills_workers_fails_alone_and_the_study_says_when_it_waits(
    tmp_path, caplog
):
    distributed = pytest.importorskip("distributed")
    from sklearn.dummy import DummyClassifier

    class Fatal(DummyClassifier):
        def fit(self, *_, **__):
            time.sleep(0.3)  # until the worker holds the next cell too
            os._exit(1)

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    options["scheduler_kwargs"] = {"dashboard": False, "allowed_failures": 0}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as local,
        pytest.warns(UserWarning, match="worker process died"),
    ):
        grid = {"schemes": [Fatal(), DummyClassifier()], "noise": 0, "folds": 2, "repeats": 1}
        study = wt.run_study(
            "labor", tmp_path, scheduler=local.scheduler_address, report=False, **grid
        )
    assert list(study.failures.scheme) == ["Fatal"] and len(study.results) == 2
    assert "waiting for a worker" in caplog.text
