"""MultilayerPerceptron as a scikit-learn estimator."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Seed, Twin, WekaClassifier, WekaRegressor
from wekatwin.learners.functions import multilayer_perceptron


@dataclass(repr=False, eq=False)
class _MultilayerPerceptron(Twin, learner=multilayer_perceptron.MultilayerPerceptron):
    hidden_layer_sizes: str | int | Sequence[int | str] = "a"
    _: KW_ONLY
    learning_rate: float = 0.3
    momentum: float = 0.2
    max_iter: int = 500
    validation_percent: int = 0
    n_iter_no_change: int = 20
    nominal_to_binary: bool = True
    normalize: bool = True
    normalize_class: bool = True
    restart: bool = True
    decay: bool = False
    random_state: Seed = 0
    weka_version: str = "3.9"

    @property
    def _layers(self) -> tuple[Floats, ...]:
        return getattr(self._fitted.model, "layers", ())

    @property
    def n_iter_(self) -> int:
        return getattr(self._fitted.model, "epochs", 0)

    @property
    def coefs_(self) -> list[Floats]:
        """Each layer's weights, as inputs × units. The first layer's inputs are scaled."""
        return [layer[1:].copy() for layer in self._layers]

    @property
    def intercepts_(self) -> list[Floats]:
        """Each layer's biases, which WEKA's text calls thresholds."""
        return [layer[0].copy() for layer in self._layers]


class MultilayerPerceptron(WekaClassifier, _MultilayerPerceptron):
    """WEKA's neural network of sigmoid units. Once it is fitted, `str` gives WEKA's text.

    It learns from one row at a time. A missing value gives an input of 0.

    Parameters
    ----------
    hidden_layer_sizes : str, int or sequence, default="a"
        ``-H``. The units in each hidden layer, as "10,5" or (10, 5); 0 for no such layer. "i" is
        the number of inputs, "o" that of outputs, "t" their sum and "a" half of it.
    learning_rate : float, default=0.3
        ``-L``. Above 0, and at most 1.
    momentum : float, default=0.2
        ``-M``. The share of a weight's last change that is added to the next.
    max_iter : int, default=500
        ``-N``. The number of epochs.
    validation_percent : int, default=0
        ``-V``. Hold out this share of the rows, and keep the weights that do best on them.
    n_iter_no_change : int, default=20
        ``-E``. Stop when the held-out error has risen more often than this since its best.
    nominal_to_binary : bool, default=True
        False is ``-B``, with which a nominal column is one input: the index of its label.
    normalize : bool, default=True
        False is ``-I``. Scale each input so that the training rows span -1 to 1.
    normalize_class : bool, default=True
        False is ``-C``. Scale a numeric class likewise while training.
    restart : bool, default=True
        False is ``-R``. If the errors overflow, start again with half the rate, and do not fail.
    decay : bool, default=False
        ``-D``. Divide the learning rate by the number of the epoch.
    random_state : int, RandomState or None, default=0
        ``-S``, which is not negative. It shuffles the rows and draws the first weights.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    coefs_, intercepts_
        Each layer's weights and biases. The outputs are the classes in their declared order.
    n_iter_
        The number of epochs that it trained for.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> network = wt.MultilayerPerceptron((4, 3)).fit("diabetes")
    >>> [layer.shape for layer in network.coefs_]
    [(8, 4), (4, 3), (3, 2)]
    """


class MultilayerPerceptronRegressor(WekaRegressor, _MultilayerPerceptron):
    """`MultilayerPerceptron` for a numeric class. Its one output unit is linear."""
