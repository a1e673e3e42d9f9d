import io
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from wekatwin import read_arff
from wekatwin.bridge.engine import WekaEngine
from wekatwin.errors import WekaError, WekaUnavailableError
from wekatwin.evaluation.engine import Job
from wekatwin.release import RELEASES

pytestmark = pytest.mark.weka
posix_only = pytest.mark.skipif(os.name != "posix", reason="it uses fork or POSIX signals")

ARFF = "@relation r\n@attribute flat numeric\n@attribute x numeric\n@attribute c {a,b}\n@data\n"
ARFF += "".join(f"0,{row},{'ab'[row % 2]}\n" for row in range(20))
QUICK = Job(read_arff(io.StringIO(ARFF)), "ZeroR")
#: Two groups from one useful column: WEKA retries the empty one for ever.
ENDLESS = Job(QUICK.data, "RotationForest -N -G 2 -H 2")

#: A script as people write them, with no __main__ guard.
PREAMBLE = f"""
import io, os, time, wekatwin
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.release import RELEASES
data = wekatwin.read_arff(io.StringIO({ARFF!r}))
engine = shared_engine(RELEASES["3.9"])
def announce():
    engine.require("RotationForest")
    print(engine._worker._process.pid, flush=True)
def spin():
    engine.run(Job(data, {ENDLESS.scheme!r}))
"""


@pytest.fixture
def script(tmp_path):
    """Start a script that announces its worker; return both processes."""
    started = []

    def start(body):
        (tmp_path / "script.py").write_text(PREAMBLE + body)
        parent = subprocess.Popen(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(psutil.Process(parent.pid))
        worker = psutil.Process(int(parent.stdout.readline()))
        started.extend(started[-1].children(recursive=True))
        return parent, worker

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def wait_until_busy(worker):
    idle = worker.cpu_times().user
    assert eventually(lambda: worker.cpu_times().user > idle + 1)


def worker_of(engine):
    engine.require("RotationForest")
    return psutil.Process(engine._worker._process.pid)


def test_the_engine_outlasts_a_time_limit_and_a_killed_worker():
    with WekaEngine(RELEASES["3.9"], timeout=0.5) as engine:
        first = worker_of(engine)
        with pytest.raises(WekaError, match=r"RotationForest -N.* time limit of 0\.5 s"):
            engine.run(ENDLESS)
        assert has_ended(first)

        engine.timeout = None
        threading.Timer(0.3, worker_of(engine).kill).start()
        with pytest.raises(WekaError, match=r"\AWEKA 3\.9\.7 died .*RotationForest.*\Z"):
            engine.run(ENDLESS)

        assert engine.run(QUICK).accuracy == 0.5
        last = worker_of(engine)
    assert has_ended(last)


def test_a_full_heap_says_how_to_enlarge_it(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx32m")
    with WekaEngine(RELEASES["3.6"]) as engine:
        with pytest.raises(WekaError, match=r"out of memory.*-Xmx"):
            engine.run(Job(QUICK.data, "RandomSubSpace -I 1000000000"))
        assert engine.run(QUICK).accuracy == 0.5


def test_a_java_that_cannot_start_is_unavailable(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx1k")
    with pytest.raises(WekaUnavailableError, match=r"\A.*heap.*\Z"):
        WekaEngine(RELEASES["3.9"]).require()


@posix_only
@pytest.mark.parametrize("send", ["kill", "killpg"], ids=["to the script", "to its whole group"])
def test_ctrl_c_ends_the_worker_and_the_script_can_carry_on(script, send):
    parent, worker = script("""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
announce()
try:
    spin()
except KeyboardInterrupt:
    print(engine.run(Job(data, "ZeroR")).accuracy)
""")
    wait_until_busy(worker)
    getattr(os, send)(parent.pid, signal.SIGINT)
    assert parent.communicate(timeout=30)[0] == "0.5\n"
    assert has_ended(worker)


@posix_only
def test_a_spinning_worker_dies_with_its_parent_even_if_a_fork_lives_on(script):
    parent, worker = script("""
engine.require("RotationForest")
if os.fork() == 0:
    time.sleep(60)
    os._exit(0)
announce()
spin()
""")
    wait_until_busy(worker)
    parent.kill()
    assert eventually(lambda: has_ended(worker))


@posix_only
def test_a_forked_child_gets_a_worker_of_its_own_and_none_outlives_the_script(script):
    parent, worker = script("""
announce()
if os.fork() == 0:
    print(engine.run(Job(data, "ZeroR")).accuracy, flush=True)
    raise SystemExit
os.wait()
print(engine.run(Job(data, "ZeroR")).accuracy)
announce()
""")
    assert parent.stdout.read().split() == ["0.5", "0.5", str(worker.pid)]
    assert parent.wait() == 0
    assert has_ended(worker)


def test_a_script_may_have_started_the_wrappers_own_jvm(script, tmp_path, monkeypatch):
    monkeypatch.setenv("WEKA_HOME", str(tmp_path))
    parent, _ = script("""
os.environ["JAVA_HOME"] = str(engine.about().java_home)
engine.close()
import weka.core.jvm
weka.core.jvm.start(logging_level=50)
announce()
print(engine.run(Job(data, "ZeroR")).accuracy)
""")
    assert parent.stdout.read() == "0.5\n"


def test_the_worker_loads_no_other_part_of_wekatwin():
    code = "import sys, wekatwin.bridge.worker.actions\n"
    code += "print(*(m.__name__ for n, m in sys.modules.items() if n.startswith('weka')))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    others = {name for name in loaded if not name.startswith("wekatwin.bridge.worker")}
    assert others == {"wekatwin", "wekatwin.bridge"}
