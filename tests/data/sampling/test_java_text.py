import math

import numpy as np
import pytest

from java_witness import ask_java
from wekatwin.bridge.jars import class_path
from wekatwin.bridge.java import find_java
from wekatwin.data.sampling.java_text import double_text, number_text
from wekatwin.release import RELEASES


@pytest.mark.parametrize(
    ("value", "wekas", "javas"),  # WEKA 3.9.7 on Java 17
    [
        (1.804353556761805e16, "18043535567618048", "1.8043535567618048E16"),
        (2.216105706338073e17, "221610570633807296", "2.21610570633807296E17"),
        (1.4439710285721764e18, "1443971028572176380", "1.44397102857217638E18"),
        (9.25580741e18, "9255807409999999000", "9.255807409999999E18"),
        (6.4876256e21, "6487625600000001000000", "6.487625600000001E21"),
        (1.9558468872664773e25, "19558468872664772000000000", "1.9558468872664772E25"),
        (3.8911999999999996e25, "38911999999999996000000000", "3.8911999999999996E25"),
        (9.879551999999999e25, "98795520000000000000000000", "9.879552E25"),
        (2.0**101, "2535301200456458800000000000000", "2.5353012004564588E30"),
        (5e-324, "0", "4.9E-324"),
        (-math.inf, "-Infinity", "-Infinity"),
    ],
)
def test_numbers_have_javas_digits_where_those_are_not_the_shortest(value, wekas, javas):
    assert (number_text(value, RELEASES["3.9"]), double_text(value)) == (wekas, javas)


@pytest.mark.weka
def test_numbers_of_every_size_are_printed_as_live_weka_prints_them():
    random = np.random.default_rng(1)
    exponents = [random.uniform(*span, 1000) for span in [(-300, 300), (-8, 16), (15, 27)]]
    values = np.concatenate([10 ** np.concatenate(exponents), 2.0 ** np.arange(-200, 200)])
    values *= random.choice([-1, 1], len(values))
    release, java = RELEASES["3.9"], find_java()
    jars = [jar.path for jar in class_path(release, ())]
    wekas, javas = ask_java("number_texts", jars, java.home, values=values)
    assert [number_text(value, release) for value in values.tolist()] == wekas.tolist()
    # Later Javas give large numbers and powers of two other digits in Double.toString.
    settled = (abs(values) < 2**54) & (abs(np.frexp(values)[0]) != 0.5)
    settled |= java.version.startswith("17.")
    assert list(map(double_text, values[settled].tolist())) == javas[settled].tolist()
