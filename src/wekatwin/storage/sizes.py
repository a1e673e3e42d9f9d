"""How large a model is."""

from collections import Counter
from typing import Any

from wekatwin.learners.lazy.ibk import IBkModel
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.meta.filters import FilterModel
from wekatwin.learners.model import Model
from wekatwin.learners.trees.model import TreeModel
from wekatwin.storage.fields import flatten


def size_in_words(model: Model) -> str:
    """Return a text such as "10 members, 210 nodes, 110 leaves, 1,890 numbers"."""
    arrays: dict[str, Any] = {}
    flatten(model, "model", arrays)
    counts = _counts(model) + Counter(numbers=sum(array.size for array in arrays.values()))
    singular = {"leaves": "leaf"}
    return ", ".join(
        f"{count:,} {what if count > 1 else singular.get(what, what[:-1])}"
        for what, count in counts.items()
    )


def _counts(model: Model) -> Counter[str]:
    """The members are those of the outermost ensemble. The rest is summed over all."""
    if isinstance(model, FilterModel):
        return _counts(model.member)
    if isinstance(model, EnsembleModel):
        within = sum(map(_counts, model.members), Counter[str]())
        del within["members"]
        return Counter(members=len(model.members)) + within
    if isinstance(model, TreeModel):
        return Counter(nodes=len(model.tree.test), leaves=int((model.tree.n_children == 0).sum()))
    return Counter({"training rows": len(model.y)} if isinstance(model, IBkModel) else {})
