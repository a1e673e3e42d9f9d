import os
import subprocess
import sys
from types import ModuleType

import numpy as np
import pytest
import sklearn
from sklearn.naive_bayes import GaussianNB

from wekatwin.study.fingerprint import fingerprint

HELPERS = "def shift(x): return x + 1"
SOURCE = """
import functools, threading
import helpers
from scipy import stats
from sklearn.base import BaseEstimator
from sklearn.model_selection import RandomizedSearchCV

LIMIT, LOCK = 2, threading.Lock()

@functools.cache
def scale(x):
    return scale(x - 1) if x > LIMIT else 3 * x

class Base(BaseEstimator):
    @property
    def bias(self):
        return 4

class Mine(Base):
    FACTOR = 5

    def __init__(self, rule=None):
        self.rule = rule

    def fit(self, X, y, rounds=6):
        with LOCK:
            return super().fit([helpers.shift(scale(x)) for x in X if x in {"a", "b", "c"}])

def above(cut):
    return lambda x: x > cut

thing = RandomizedSearchCV(Mine(above(7)), {"rule": stats.uniform(0, 8)})
"""


@pytest.fixture
def of(monkeypatch):
    def load(helpers, source):
        for name, text in {"helpers": helpers, "mine": source}.items():
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            exec(text, vars(sys.modules[name]))
        return fingerprint(sys.modules["mine"].thing)

    return load


@pytest.mark.parametrize("number", "12345678")
def test_any_change_to_the_users_code_or_values_changes_it(of, number):
    changed = (text.replace(number, "99") for text in (HELPERS, SOURCE))
    assert of(*changed) != of(HELPERS, SOURCE)


def test_it_is_the_same_in_another_process_and_ignores_comments(of, tmp_path):
    (tmp_path / "helpers.py").write_text(HELPERS)
    (tmp_path / "mine.py").write_text("# A remark.\n" + SOURCE)
    script = "import mine, wekatwin.study.fingerprint as f; print(f.fingerprint(mine.thing))"
    settings = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": "7"}, "text": True}
    printed = subprocess.check_output([sys.executable, "-c", script], **settings)
    assert printed.strip() == of(HELPERS, SOURCE)


def test_it_follows_every_cell_of_an_array_and_the_librarys_version(monkeypatch):
    priors = np.ones(5000)
    found = {fingerprint(GaussianNB(priors=priors))}
    priors[2500] += 1e-12
    found.add(fingerprint(GaussianNB(priors=priors)))
    monkeypatch.setattr(sklearn, "__version__", "99")
    assert len(found | {fingerprint(GaussianNB(priors=priors))}) == 3
