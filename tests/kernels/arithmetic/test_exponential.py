"""The exponential, against Java's own answers and against `decimal`."""

import decimal

import numpy as np

from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.compiler.jit import kernel

#: `Math.exp` in Java 17 on x86-64. glibc 2.36 gives another last bit for each.
JAVAS = {
    -0.6: 0.5488116360940265,
    -3.87: 0.02085836942521472,
    -38.14: 2.7290309447773998e-17,
    -441.9: 1.2169379842963057e-192,
    10.64: 41772.771218515496,
    17.66: 46734817.42546074,
    524.2: 4.541166377276912e227,
}


@kernel
def exponentials(values):
    return [exp(value) for value in values]


def test_it_is_javas_where_glibcs_is_not():
    assert exponentials(np.array(list(JAVAS))) == list(JAVAS.values())


def test_it_is_within_one_last_bit_from_the_least_double_to_the_greatest():
    arguments = np.random.default_rng(1).uniform(-745, 709.7, 2000)
    exact = [float(decimal.Context(prec=40).exp(decimal.Decimal(x))) for x in arguments]
    np.testing.assert_array_max_ulp(exponentials(arguments), exact, maxulp=1)


def test_beyond_the_doubles_it_answers_as_java_does():
    with np.errstate(over="ignore"):
        found = exponentials(np.array([0, 709.8, np.inf, -746, -np.inf, np.nan]))
    np.testing.assert_array_equal(found, [1, np.inf, np.inf, 0, 0, np.nan])
