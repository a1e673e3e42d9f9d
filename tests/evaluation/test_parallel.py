import os
import time

import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt
from wekatwin.evaluation import parallel


def test_folds_from_another_process_give_the_same_result(monkeypatch):
    options = {"folds": 7, "repeats": 5, "noise": 20, "noise_model": "attribute"}
    alone = wt.cross_validate("J48", "labor", **options)
    # Wait for the other process, which would otherwise start too late to help.
    turns = iter([True, False] * 9)
    monkeypatch.setattr(parallel, "_has_result", lambda future: next(turns) and future.result())
    shared = wt.cross_validate("J48", "labor", n_jobs=2, **options)
    assert not list(turns)
    for name in ("proba", "labels", "fold", "prior"):
        assert_array_equal(getattr(shared, name), getattr(alone, name))


def test_what_another_process_cannot_do_is_done_here():
    here = os.getpid()

    def run(numbers):
        if os.getpid() != here:
            os._exit(1)
        for number in numbers:
            yield 1 / (5 - number)

    assert list(parallel.side_by_side(run, 2, 2)) == [1 / 5, 1 / 4]
    with pytest.raises(ZeroDivisionError):
        list(parallel.side_by_side(run, 9, 2))


def test_evaluate_takes_jobs_and_refuses_zero(wekatwin):
    command = ["evaluate", "labor", "--scheme", "J48"]
    assert wekatwin(*command, "--jobs", 2) == wekatwin(*command)
    code, _, err = wekatwin(*command, "--jobs", 0)
    assert code == 2 and "number of jobs" in err


def test_a_batch_that_another_process_has_begun_is_not_done_again(tmp_path):
    def run(numbers):
        (tmp_path / str(numbers.start)).touch()
        # The first batch lasts until the other process has done the last, and begun the middle.
        while numbers.start == 0 and not (tmp_path / "1").exists():
            time.sleep(0.01)
        time.sleep({0: 0.3, 1: 1.0, 2: 0}[numbers.start])
        yield os.getpid()

    first, middle, last = parallel.side_by_side(run, 3, 2)
    assert first == os.getpid() != middle == last
