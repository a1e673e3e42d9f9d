import time
from concurrent.futures import ThreadPoolExecutor

from wekatwin.kernels.compiler import clock


def test_compiling_is_left_out_of_its_own_threads_time_and_of_the_process(monkeypatch):
    now = {"process": 0.0, "thread": 0.0}
    monkeypatch.setattr(time, "process_time", lambda: now["process"])
    monkeypatch.setattr(time, "thread_time", lambda: now["thread"])
    monkeypatch.setattr(clock._LeftOut, "in_process", 0.0)

    def work():
        with clock.left_out():
            now.update(process=5.0, thread=5.0)
        now.update(process=9.0, thread=6.0)
        return clock.cpu_seconds()

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(work).result() == 1
    assert clock.cpu_seconds() == 4
