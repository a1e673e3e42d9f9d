"""The fifth root, against `decimal`."""

from decimal import Context, Decimal

import numpy as np

from wekatwin.kernels.arithmetic.roots import ROUGHNESS, fifth_root, rough_fifth_root
from wekatwin.kernels.compiler.jit import kernel


@kernel
def roots_of(x):
    return fifth_root(x), rough_fifth_root(x)


def test_the_exact_root_is_rounded_correctly_and_the_rough_one_is_near_it():
    rng, digits = np.random.default_rng(0), Context(prec=40)
    numbers = [0.0, 1.0, 32.0, *np.exp(rng.uniform(-500, 500, 1000)), *rng.uniform(0, 50, 3000)]
    for x in map(float, numbers):
        exact, rough = roots_of(x)
        assert exact == float(digits.power(Decimal(x), Decimal.from_float(0.2)))
        assert abs(rough - exact) <= ROUGHNESS / 10 * exact
