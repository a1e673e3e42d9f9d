import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from pandas.testing import assert_frame_equal

import wekatwin as wt

DATA = ["labor", "echoc", "vote"]
GRID = {"schemes": ["J48", "RandomSubSpace -W J48"], "repeats": 3, "report": False}
CELLS = 3 * 2 * 11


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return wt.run_study(DATA, tmp_path_factory.mktemp("alone"), n_jobs=1, **GRID)


def assert_same(study, expected):
    assert_frame_equal(study.results, expected.results)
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
def test_a_stopped_script_leaves_no_worker_and_resumes_to_the_same(tmp_path, expected, stop):
    script, out = tmp_path / "unguarded.py", tmp_path / "out"
    script.write_text(
        "import signal, wekatwin\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"wekatwin.run_study({DATA}, {str(out)!r}, n_jobs=2, **{GRID})"
    )
    with psutil.Popen([sys.executable, script], stderr=subprocess.DEVNULL) as parent:
        wait_until(lambda: stored(out) >= 2 or parent.poll() is not None)
        children = parent.children(recursive=True)
        parent.send_signal(getattr(signal, stop))
    wait_until(lambda: all(map(ended, children)))
    assert len(children) >= 2 and 2 <= stored(out) < CELLS
    assert_same(wt.run_study(DATA, out, n_jobs=2, **GRID), expected)


def test_a_scheme_that_kills_its_worker_fails_alone(tmp_path):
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
