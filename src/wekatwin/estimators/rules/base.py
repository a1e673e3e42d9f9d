"""What the rule learners show of a fitted model."""

from wekatwin.estimators.base import WekaClassifier
from wekatwin.learners.rules.vocabulary import Rule, RuleModel


class RuleClassifier(WekaClassifier):
    @property
    def rules_(self) -> list[Rule]:
        """The rules, in the order in which they are tried.

        A rule has `conditions`, each with a `column`, an `operator` and a `value`; a `label`, which
        is one of `classes_`; and the `weight` of its training rows and of its `errors` among them.

        Examples
        --------
        >>> import wekatwin as wt
        >>> first = wt.JRip().fit("labor").rules_[0]
        >>> print(first)
        if wage-increase-first-year <= 2.5 then bad
        >>> first.conditions[0].value, first.weight, first.errors
        (2.5, 15.0, 2.0)
        """
        trained = self._fitted
        if not isinstance(trained.model, RuleModel):
            raise AttributeError("There are no rules, since the data had nothing but the class.")
        texts, classes = trained.header.class_attribute.labels, trained.classes.tolist()
        own = dict(zip(texts, classes, strict=True))
        rules = trained.model.rules(trained.header)
        return [rule._replace(label=own[rule.label]) for rule in rules]
