"""OneR, JRip and PART."""

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.kernels.rules.conditions import CONDITION, Conditions, tabulate
from wekatwin.kernels.trees.tree import ABOUT_AT_MOST, AT_MOST, BELOW, ONE_LABEL
from wekatwin.learners.model import Model
from wekatwin.learners.rules.jrip import JRipModel
from wekatwin.learners.rules.one_r import OneRModel, without_columns
from wekatwin.learners.rules.part import PARTModel, class_shares
from wekatwin.storage.weka.classifiers import zero_r
from wekatwin.storage.weka.classifiers.j48 import tree_options
from wekatwin.storage.weka.headers import check_label, predictor
from wekatwin.storage.weka.objects import JavaObject, objects
from wekatwin.storage.weka.reading import Reader, Reading

#: A condition's column, test, cut, side and share.
_Fields = tuple[int, int, float, int, float]
_N_FIELDS = 5


def _one_r_model(java: JavaObject, header: Header, reading: Reading) -> Model:
    if java.has("m_ZeroR"):
        return without_columns(zero_r.model(java.child("m_ZeroR"), header, reading))
    rule = java.child("m_rule")
    if header.mapping:  # it was saved without its header, and this one has only the columns used
        column = [each.name for each in header.predictors].index(
            rule.child("m_attr").text("m_Name")
        )
    else:
        column = predictor(rule.child("m_attr").whole("m_Index"), header)
    cuts = rule.floats("m_breakpoints") if rule.has("m_breakpoints") else np.empty(0)
    classes = rule.ints("m_classifications")
    reading.spend(len(cuts) + len(classes))
    figures = map(rule.whole, ("m_missingValueClass", "m_correct", "m_numInst"))
    return OneRModel(column, cuts, classes, *figures)


def _jrip_model(java: JavaObject, header: Header, reading: Reading) -> JRipModel:
    rules = objects(java.listed("m_Ruleset"))
    reading.spend(len(rules) * _N_FIELDS)
    conditions = [_jrip_conditions(rule, header, reading) for rule in rules]
    proba = reading.table(java.listed("m_Distributions"), len(rules), header.n_classes)
    # A rule names its class by its place in the order in which the classes were taken.
    order = java.child("m_Filter").ints("m_Converter").argsort()
    places = [rule.number("m_Consequent") for rule in rules]
    for place in places:
        check_label(place, len(order))
    figures = []
    for of_class in objects(java.listed("m_RulesetStats")):
        reading.once(of_class)
        figures += of_class.listed("m_SimpleStats") if of_class.has("m_SimpleStats") else []
    covered, _, _, _, wrong, _ = reading.table(figures, len(rules), 6).T.copy()
    classes = order[np.array(places, np.int64)]
    return JRipModel(tabulate(conditions), proba, classes, covered, wrong, reading.release.name)


def _jrip_conditions(rule: JavaObject, header: Header, reading: Reading) -> Conditions:
    found: list[_Fields] = []
    for each in objects(rule.listed("m_Antds")):
        reading.spend(_N_FIELDS)
        column, value = predictor(each.child("att").whole("m_Index"), header), each.number("value")
        if header.n_labels[column]:
            check_label(value, header.n_labels[column])
            found.append((column, ONE_LABEL, value, 0, 0.0))
        else:
            test, side = (AT_MOST, 0) if value == 0 else (BELOW, 1)
            found.append((column, test, each.number("splitPoint"), side, 0.0))
    return np.array(found, CONDITION)


def _part_model(java: JavaObject, header: Header, reading: Reading) -> PARTModel:
    binary, rules, own, shown, weights = java.flag("m_binarySplits"), [], [], [], []
    for node in objects(java.child("m_root").listed("theRules")):
        found: list[_Fields] = []
        counts, branch = _counts_of(node), 0
        while not node.flag("m_isLeaf"):
            reading.once(node)
            reading.spend(_N_FIELDS)
            counts, branch, sons = _counts_of(node), node.whole("indeX"), node.array("m_sons")
            if not 0 <= branch < len(sons):
                raise ValueError("a rule leads to no branch")
            found.append(_part_condition(node, branch, binary, header, reading))
            (node,) = objects([sons[branch]])
        reading.spend(_N_FIELDS)
        rules.append(np.array(found, CONDITION))
        own.append(_counts_of(node))
        # The text has the last test's figures, which differ from the leaf's own by rounding.
        shown.append(counts.array("m_perClassPerBag")[branch])
        weights.append(counts.floats("m_perBag")[branch])
    by_class = [each.fields.get("m_perClass") for each in own]
    totals = np.array([each.number("totaL") for each in own], np.float64)
    proba = class_shares(reading.table(by_class, len(rules), header.n_classes), totals)
    printed = reading.table(shown, len(rules), header.n_classes), np.array(weights, np.float64)
    return PARTModel.of(rules, proba, *printed, reading.release, binary)


def _counts_of(node: JavaObject) -> JavaObject:
    return node.child("m_localModel").child("m_distribution")


def _part_condition(
    node: JavaObject, branch: int, binary: bool, header: Header, reading: Reading
) -> _Fields:
    split, counts = node.child("m_localModel"), _counts_of(node)
    column, cut = predictor(split.whole("m_attIndex"), header), split.number("m_splitPoint")
    share = counts.floats("m_perBag")[branch] / counts.number("totaL")
    if not header.n_labels[column]:
        test = AT_MOST if reading.follows("exact_cuts") else ABOUT_AT_MOST
        return column, test, cut, branch, share
    label, side = (cut, branch) if binary else (float(branch), 0)
    check_label(label, header.n_labels[column])
    return column, ONE_LABEL, label, side, share


READERS = [
    Reader("rules.OneR", _one_r_model, members=("m_ZeroR",)),
    Reader("rules.JRip", _jrip_model, headers=("m_Filter.m_InputFormat",)),
    Reader("rules.PART", _part_model, ("m_root.theRules[].m_train",), options=tree_options),
]
