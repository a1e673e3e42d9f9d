"""`add_noise`."""

from dataclasses import replace

from wekatwin.data.columns import Column, position_of
from wekatwin.data.dataset import Dataset
from wekatwin.data.sampling.noise import noisy_values
from wekatwin.data.sources import DataLike, as_dataset
from wekatwin.errors import DataError
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation


def add_noise(
    data: DataLike,
    percent: int,
    seed: int = 1,
    *,
    column: Column | None = None,
    use_missing: bool = False,
) -> Dataset:
    """Return a copy of `data` with the very changes that WEKA's AddNoise filter makes.

    Parameters
    ----------
    data : Dataset, path or bundled name
    percent : int
        The share of each label's rows that get another label (``-P``).
    seed : int
        ``-S``.
    column : name or position from 0, optional
        The nominal column to corrupt (``-C``, which counts from 1). By default the class.
    use_missing : bool
        Treat "missing" as one more label (``-M``).

    Examples
    --------
    >>> import wekatwin as wt
    >>> clean = wt.load_dataset("sonar")
    >>> int((wt.add_noise(clean, 20).values != clean.values).sum())
    41
    """
    plan, dataset = CrossValidation(noise=Noise(percent), seed=seed), as_dataset(data)
    schema, values = dataset.schema, dataset.values.copy()
    try:
        at = schema.target if column is None else position_of(column, schema.names)
        values[:, at] = noisy_values(
            values[:, at], schema.attributes[at], plan.noise.level, plan.seed, bool(use_missing)
        )
    except DataError as error:
        raise DataError(f"{dataset.name}: {error}") from None
    return replace(dataset, values=values)
