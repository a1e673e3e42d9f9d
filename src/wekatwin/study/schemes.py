"""From the classifiers that a study is given to what runs each of them, and where."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wekatwin.api.engines import check_engine
from wekatwin.api.filtering import with_filters
from wekatwin.bridge.learner import RealWeka
from wekatwin.errors import NoTwinError, SchemeError, WekaUnavailableError
from wekatwin.files import PathLike
from wekatwin.learners.base import Learner
from wekatwin.learners.schemes import as_learner, command_line_of, release_of
from wekatwin.learners.sklearn_learner import SklearnLearner
from wekatwin.release import Release, release_named
from wekatwin.study import naming
from wekatwin.study.design import SchemeInfo
from wekatwin.study.sweep import Sweep
from wekatwin.study.task import Engines

#: The user's name for a classifier, if it has one, and the classifier.
Named = tuple[str | None, Any]
_Runnable = dict[SchemeInfo, Learner | str]


class Schemes(NamedTuple):
    infos: tuple[SchemeInfo, ...]
    #: By SchemeInfo.text.
    runnable: dict[str, Learner | str]
    engines: Engines
    #: The SHA-256 of each jar that the user named.
    jar_digests: tuple[str, ...]


def prepare_schemes(
    given: Sequence[Named],
    engine: str,
    weka_version: str | None,
    jars: PathLike | Iterable[PathLike],
    timeout: float | None,
    is_paper: bool,
    sweep: Sweep | None = None,
    filters: Sequence[str] = (),
    with_unfiltered: bool = False,
) -> Schemes:
    """Make sure that every scheme can run. One that was given twice counts once."""
    check_engine(engine)
    if with_unfiltered and not filters:
        raise SchemeError("--with-unfiltered (with_unfiltered=) needs a --filter (filters=).")
    classifiers = [classifier for _, classifier in given]
    engines = _engines(classifiers, engine, weka_version, jars, timeout)
    describe = partial(_described, engines, engine, is_paper)
    schemes = describe([(name, _as_scheme(classifier, engine)) for name, classifier in given])
    if sweep:
        schemes = _swept(schemes, sweep, describe)
    if filters:
        wrap = partial(_within_filters, [*filters], engine, engines.release)
        schemes = _filtered(schemes, filters, with_unfiltered, wrap, describe)
    on_weka = [info for info in schemes if info.engine == "weka"]
    if on_weka and engine == "auto":
        labels, version = ", ".join(info.label for info in on_weka), on_weka[0].weka_version
        logging.getLogger("wekatwin").warning("real WEKA %s, not a twin, runs %s", version, labels)
    runnable = {info.text: scheme for info, scheme in schemes.items()}
    return Schemes((*schemes,), runnable, engines, tuple(_digest(Path(j)) for j in engines.jars))


def _described(engines: Engines, engine: str, is_paper: bool, given: Sequence[Named]) -> _Runnable:
    described, runnable, names, release = {}, {}, [], engines.release
    for name, scheme in given:
        if engine == "weka" or isinstance(scheme, str):
            weka: Any = replace(engines, timeout=None).open("weka")
            found = _ask_weka(weka, scheme, release, engine)
            where = "weka", weka.about().weka_version
        else:
            found = naming.describe_learner(scheme, release)
            where = "python", release.name
        described[found.text], runnable[found.text] = (found, *where), scheme
        if name is not None:
            names.append((found.text, name))
    infos = naming.scheme_infos([*described.values()], _checked(names), release, is_paper)
    return {info: runnable[info.text] for info in infos}


def _swept(
    schemes: _Runnable, sweep: Sweep, describe: Callable[[Sequence[Named]], _Runnable]
) -> _Runnable:
    """Put each scheme's variants in its place. One that lacks the option stays as it is."""
    variants: list[Named] = []
    origins = {}
    for info, scheme in schemes.items():
        name = sweep.without_option(info.label)
        spelled_out = info.text if isinstance(scheme, str) else scheme
        for value in sweep.values:
            if variant := sweep.applied(spelled_out, value):
                label = sweep.label_at(name, value)
                variants.append((label, variant))
                origins[label] = name, float(value)
            else:
                variants.append((info.label, scheme))
                break
    if not origins:
        option = f"{sweep.owner}'s {sweep.option}" if sweep.owner else sweep.option
        raise SchemeError(f"Cannot sweep {option}: no scheme of the study has that option.")
    found = describe(variants)
    return {replace(info, swept=origins.get(info.label)): each for info, each in found.items()}


def _within_filters(
    filters: list[str], engine: str, release: Release, scheme: Learner | str
) -> Learner | str:
    try:
        return with_filters(scheme, filters)
    except NoTwinError:
        if engine == "python" or isinstance(scheme, str):
            raise
        return with_filters(scheme.to_weka(release), filters)


def _filtered(
    schemes: _Runnable,
    filters: Sequence[str],
    with_unfiltered: bool,
    wrap: Callable[[Learner | str], Learner | str],
    describe: Callable[[Sequence[Named]], _Runnable],
) -> _Runnable:
    """A filtered scheme keeps its family, and is compared with others that have the filters."""
    suffix = "".join(f" + {each.split()[0].rpartition('.')[2]}" for each in filters)
    wrapped = describe([(info.label + suffix, wrap(scheme)) for info, scheme in schemes.items()])
    found = {}
    for (plain, scheme), (info, filtered) in zip(schemes.items(), wrapped.items(), strict=True):
        if with_unfiltered:
            found[plain] = scheme
        inherited: dict[str, Any] = {
            "family": plain.family,
            "member": plain.member + suffix,
            "member_label": plain.member_label + suffix,
            "swept": plain.swept and (plain.swept[0] + suffix, plain.swept[1]),
        }
        found[replace(info, **inherited)] = filtered
    if len({info.text for info in found}) < len(found):
        raise SchemeError("A scheme is in the study twice: as it was given, and by --filter.")
    return found


def _engines(
    classifiers: Sequence[Any],
    engine: str,
    version: str | None,
    jars: PathLike | Iterable[PathLike],
    timeout: float | None,
) -> Engines:
    if engine == "python":
        return Engines(_release(classifiers, version))
    from wekatwin.bridge.jars import named_jars, release_to_run

    named = named_jars(jars)
    paths = tuple(jar.path.absolute() for jar in named)
    own = next((jar.weka_version for jar in named if jar.weka_version), None)
    asked = _release(classifiers, version or own)
    release = release_to_run(asked, paths) or asked
    return Engines(release, tuple(map(str, paths)), timeout, guarded=engine == "auto")


def _release(classifiers: Sequence[Any], version: str | None) -> Release:
    if version is not None:
        return release_named(version)
    own = {release_of(each) for each in classifiers if hasattr(each, "weka_version")}
    if len(own) > 1:
        raise SchemeError(
            "The schemes follow different WEKA releases. Choose one with weka_version."
        )
    return own.pop() if own else release_of(classifiers[0])


def _as_scheme(classifier: Any, engine: str) -> Learner | str:
    """Return a Learner, or a command line that WEKA has to run."""
    try:
        learner = as_learner(classifier)
    except SchemeError as error:
        is_for_weka = engine == "weka" or (engine == "auto" and isinstance(error, NoTwinError))
        if not (is_for_weka and (command := command_line_of(classifier))):
            raise
        return command
    if isinstance(learner, RealWeka):
        if learner.classifier.jars:
            raise SchemeError(
                'A study runs on one WEKA. Give the jars to run_study, with engine="auto", and not '
                "to a WekaEstimator."
            )
        return learner.command
    if isinstance(learner, SklearnLearner) and None in learner.parameters("random_state").values():
        from sklearn.base import clone

        # Unseeded, it would give other results on every run. WEKA's seeds default to 1 too.
        seeds = learner.parameters("random_state").items()
        unset = {name: 1 for name, seed in seeds if seed is None}
        return SklearnLearner(clone(classifier).set_params(**unset))
    return learner


def _ask_weka(weka: Any, scheme: Learner | str, release: Release, engine: str) -> naming.Described:
    """Describe a scheme, having made sure that WEKA can run it."""
    if not isinstance(scheme, str):
        weka.require(scheme.to_weka(release))
        return naming.describe_learner(scheme, release)
    try:
        return naming.describe_command(scheme, weka.spell_out(scheme))
    except WekaUnavailableError as error:
        if engine != "auto":
            raise
        raise WekaUnavailableError(f"{scheme!r} has no twin, and needs WEKA. {error}") from error


def _checked(names: Sequence[tuple[str, Any]]) -> dict[str, str]:
    """Return the user's names by their schemes' texts."""
    found: dict[str, str] = {}
    for text, name in names:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise SchemeError(f"A scheme's name must be one line of text, not {name!r}.")
        if found.get(text, name) != name:
            raise SchemeError(f"{found[text]!r} and {name!r} are the same scheme. Leave one out.")
        if text not in found and name in found.values():
            raise SchemeError(f"Two schemes are named {name!r}. Give each a name of its own.")
        found[text] = name
    return found


def _digest(jar: Path) -> str:
    files = sorted(jar.rglob("*.class")) if jar.is_dir() else [jar]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
