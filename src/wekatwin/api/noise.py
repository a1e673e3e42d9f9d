"""`add_noise`."""

from dataclasses import replace

from wekatwin.data.columns import Column, position_of
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.noise import noisy_values
from wekatwin.data.sources import DataLike, as_dataset
from wekatwin.errors import DataError
from wekatwin.evaluation.noise import Noise, NoiseModel
from wekatwin.evaluation.protocols import CrossValidation


def add_noise(
    data: DataLike,
    percent: int,
    seed: int = 1,
    *,
    target: Column | None = None,
    model: NoiseModel = "uniform",
    column: Column | None = None,
    use_missing: bool = False,
) -> Dataset:
    """Return a copy of `data` with noise: by default, the very changes of WEKA's AddNoise.

    Parameters
    ----------
    data : Dataset, DataFrame, path or bundled name
    percent : int
        The level (``-P``).
    seed : int
        ``-S``.
    target : str or int, optional
        The class column. By default a Dataset's own, and otherwise the last.
    model : str or function
        "uniform" gives that share of each label's rows another label. "pair" gives that share of
        the largest class the second largest, and "pair:A>B" names the two. "borderline" gives
        that share of all rows, the nearest to another class, that class. "attribute" draws that
        share of each predictor's cells anew. A function takes a Dataset, the level and a NumPy
        generator, and returns the changed Dataset.
    column : name or position from 0, optional
        For "uniform": the nominal column to corrupt (``-C``, from 1). By default the class.
    use_missing : bool
        For "uniform": treat "missing" as one more label (``-M``).

    Examples
    --------
    >>> import wekatwin as wt
    >>> clean = wt.load_dataset("sonar")
    >>> int((wt.add_noise(clean, 20).values != clean.values).sum())
    41
    """
    plan = CrossValidation(noise=Noise(percent, model), seed=seed)
    dataset = as_dataset(data, target=target)
    if column is None:
        plan.noise.check(dataset)
    schema, values = dataset.schema, dataset.values.copy()
    try:
        if model == "uniform":
            at = schema.class_position if column is None else position_of(column, schema.names)
            values[:, at] = noisy_values(
                values[:, at], schema.attributes[at], plan.noise.level, plan.seed, bool(use_missing)
            )
        elif column is not None or use_missing:
            raise DataError("a column (-C) and use_missing (-M) go with uniform noise only.")
        else:
            noisy = plan.noise.applied(Examples.unchecked(dataset), plan.seed, "all")
            values = noisy.to_dataset().values
    except DataError as error:
        raise DataError(f"{dataset.name}: {error}") from None
    return replace(dataset, values=values)
