"""Noise that WEKA lacks, as the changes that its worker has to make."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples
from wekatwin.evaluation.engine import Job

#: Rows by their place in the file, columns, and the new values.
Changes = tuple[Ints, Ints, Floats]


def noise_request(job: Job) -> dict[str, Any]:
    """`changes` has, for each repeat, those of the file and the test file, or of each fold."""
    plan, noise = job.plan, job.plan.noise
    request: dict[str, Any] = {"level": noise.level, "place": noise.place, "changes": None}
    if noise.is_wekas:
        return request
    data = Examples.unchecked(job.data)
    test = data if job.test is None else Examples.unchecked(job.test)

    def changes(table: Examples, rows: Ints, seed: int) -> Changes:
        clean = table.take(rows)
        noisy = noise.applied(clean, seed, noise.place)
        before, after = clean.to_dataset().values, noisy.to_dataset().values
        places, columns = np.nonzero((before != after) & ~np.isnan(before))
        return rows[places], columns, after[places, columns]

    def of_repeat(seed: int) -> list[Changes]:
        if noise.place == "train":
            parts = plan.parts(data, len(test.y), seed)
            return [changes(data, rows.astype(np.int64), seed) for rows, _ in parts]
        in_file = changes(data, np.arange(len(data.y)), seed)
        return [in_file, in_file if test is data else changes(test, np.arange(len(test.y)), seed)]

    seeds = range(plan.seed, plan.seed + plan.repeats)
    return request | {"changes": [*map(of_repeat, seeds)]}
