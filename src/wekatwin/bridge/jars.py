"""Which jars make up a WEKA: those that the user names, those installed, or a download."""

import csv
import os
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any, NamedTuple

from wekatwin.bridge import artifacts
from wekatwin.bridge.artifacts import PACKAGES, ROTATION_FOREST, WEKAS, Artifact, expanded
from wekatwin.errors import DataError, SchemeError, WekaUnavailableError
from wekatwin.files import PathLike, Paths, cache_folder, listed_paths, replacing
from wekatwin.release import RELEASES, Release, full_version, release_named

_VERSION_FILE = "weka/core/version.txt"
_PINNED = tuple(part for parts in PACKAGES.values() for part in parts)
#: What 3.8 and 3.9 need for principal components, and do not have on their own class path.
_MATRIX_LIBRARIES = ("mtj.jar", "core.jar", "arpack_combined.jar")
#: A class from the other libraries, which WEKA's own download includes and Maven's jar does not.
_LIBRARY_CLASS = "org/bounce/net/DefaultAuthenticator.class"
_PLACES_OF_3_6 = (
    "/usr/share/java/weka.jar",
    "~/weka-3-6-14/weka.jar",
    "/Applications/weka-3-6-14/weka.jar",
    "C:/Program Files/Weka-3-6/weka.jar",
)


class RotationForestUnavailableError(WekaUnavailableError):
    """Java and the WEKA release are here, but no RotationForest for that release is."""


class Jar(NamedTuple):
    """A jar, or a folder of classes."""

    path: Path
    #: The WEKA release that it holds, such as "3.8.6", if it holds one.
    weka_version: str | None = None
    #: Those of `PACKAGES`' jars whose class it has too.
    holds: tuple[Artifact, ...] = ()
    has_libraries: bool = False

    @property
    def has_forest(self) -> bool:
        return ROTATION_FOREST in self.holds

    def __str__(self) -> str:
        holds = f"WEKA {self.weka_version}" if self.weka_version else "the rotationForest package"
        return f"{self.path} ({holds})"


def named_jars(jars: Paths = ()) -> tuple[Jar, ...]:
    """Examine `jars` and those in WEKATWIN_JARS, and refuse any that do not go together."""
    given = listed_paths(jars)
    given += filter(None, os.environ.get("WEKATWIN_JARS", "").split(os.pathsep))
    named = tuple(map(_examine, dict.fromkeys(expanded(p).resolve() for p in given)))
    for jar in named:
        if jar.weka_version and not re.match(r"3\.[689]\b", jar.weka_version):
            raise SchemeError(f"Cannot use {jar}: only WEKA 3.6, 3.8 and 3.9 are supported.")
    wekas = [jar for jar in named if jar.weka_version]
    forests = [jar for jar in named if jar.has_forest]
    for rivals in (wekas, forests):
        if len(rivals) > 1:
            raise SchemeError(f"Cannot use both {rivals[0]} and {rivals[1]}. Name one of them.")
    return named


def release_to_run(asked: Release | None, jars: Paths = ()) -> Release | None:
    """The release that `asked`, `jars` and WEKATWIN_JARS call for; None if they leave it open.

    A named WEKA outranks "3.8" and "3.9", which name lines and are defaults, but no other release.
    """
    named = named_jars(jars)
    weka = next((jar for jar in named if jar.weka_version), None)
    package = next((jar for jar in named if jar.has_forest and jar is not weka), None)
    if weka is None:
        if package and asked and not has_packages(asked):
            raise _contradiction(asked, package)
        return asked or (RELEASES["3.9"] if package else None)
    release = release_named(weka.weka_version)
    if asked and has_packages(asked) != has_packages(release):
        raise _contradiction(asked, weka)
    # These two change no prediction.
    alike: dict[str, Any] = {"name": "", "reduced_error_pruning_fails": False}
    if asked and asked._replace(**alike) != release._replace(**alike):
        if asked not in (release_named("3.8"), release_named("3.9")):
            raise _contradiction(asked, weka)
        warnings.warn(
            f"WEKA {asked.name} was asked for, but the jar that you named is {weka}, which "
            f'predicts differently. This run follows the jar: weka_version="{release.name}".',
            stacklevel=2,
        )
    return release


def has_packages(release: Release) -> bool:
    """Whether RotationForest and the matrix libraries lie outside WEKA's own jar."""
    return release.is_at_least("3.8.0")


def _contradiction(asked: Release, jar: Jar) -> SchemeError:
    return SchemeError(
        f"WEKA {asked.name} was asked for, but the jar that you named is {jar}. "
        "Leave out the version, or leave the jar out of --weka-jar and WEKATWIN_JARS."
    )


def class_path(release: Release, named: tuple[Jar, ...]) -> tuple[Jar, ...]:
    """WEKA itself and its libraries, with the pinned packages that need no download."""
    jars = list(named)
    if not any(jar.weka_version for jar in named):
        jars.insert(0, installed_weka(release) or _downloaded_weka(release))
    if has_packages(release):
        if not any(jar.has_libraries for jar in jars):
            jars.append(Jar(_libraries()))
        jars += [Jar(_bundled(name)) for name in _MATRIX_LIBRARIES]
    found = (installed_package(part) for part in _PINNED if _can_join(part, jars, release))
    return (*jars, *filter(None, found))


def _can_join(part: Artifact, jars: Iterable[Jar], release: Release) -> bool:
    """3.6 has the packages' classes built in, and cannot run their later versions."""
    is_package = part.class_file.startswith("weka/")
    return not any(part in jar.holds for jar in jars) and (has_packages(release) or not is_package)


def weka_artifact(release: Release) -> Artifact:
    return WEKAS[full_version(release)]


def installed_weka(release: Release) -> Jar | None:
    """This very release: bundled, from Debian or WEKA's installers, from Maven, or downloaded."""
    if release.name == "3.9":
        return _examine(_bundled("weka.jar"))
    artifact = weka_artifact(release)
    return _first_jar(_PLACES_OF_3_6, lambda jar: jar.weka_version == artifact.version, artifact)


def installed_package(part: Artifact) -> Jar | None:
    """This very version: from WEKA's package manager, Maven, or an earlier download."""
    package = expanded(os.environ.get("WEKA_HOME") or "~/wekafiles") / "packages" / part.name
    places: Iterable[Path] = ()
    with suppress(OSError):
        description = (package / "Description.props").read_text("latin-1")
        if part.version in re.findall(r"^Version\s*=\s*(\S+)", description, re.M):
            places = package.glob("*.jar")
    return _first_jar(places, lambda jar: part in jar.holds, part)


def _first_jar(
    places: Iterable[PathLike], fits: Callable[[Jar], bool], artifact: Artifact
) -> Jar | None:
    """Return the first jar in `places` that fits, or else a stored copy of `artifact`."""
    for place in places:
        with suppress(DataError):
            if fits(jar := _examine(expanded(place))):
                return jar
    path = artifacts.stored(artifact)
    return _examine(path) if path else None


def missing_packages(command: str, jars: Iterable[Jar]) -> list[Artifact]:
    """The pinned jars that `command` needs, and that `jars` do not hold."""
    held = {part for jar in jars for part in jar.holds}
    names = [word.rpartition(".")[2] for word in re.split(r"""[\s"']+|\\+(?=["'])""", command)]
    return [
        part for name in PACKAGES if name in names for part in PACKAGES[name] if part not in held
    ]


def obtain(part: Artifact, release: Release) -> None:
    """See to it that `class_path` finds a pinned jar, by a download if need be."""
    error = RotationForestUnavailableError if part == ROTATION_FOREST else WekaUnavailableError
    name = next(name for name, parts in PACKAGES.items() if part in parts)
    if not _can_join(part, (), release):
        raise error(f"This WEKA 3.6 jar has had its {name} removed. Name a complete weka.jar.")
    try:
        if not installed_package(part):
            artifacts.download(part)
    except artifacts.DownloadError as problem:
        remedy = "Name your own jar of the library"
        if part.class_file.startswith("weka/"):
            remedy = f"Install {part.name} with WEKA's package manager"
        raise error(
            f"{name} for WEKA {release.name} is not installed, and {problem}. "
            f"{remedy}, or {_by_hand(part)}"
        ) from problem


def package_with(name: str) -> str | None:
    """Which of WEKA's packages has the class, by python-weka-wrapper3's list of them."""
    with _bundled("pkg_suggestions.csv").open(encoding="utf-8", newline="") as file:
        found = (row[0] for row in csv.reader(file) if f".{row[-1]}".endswith(f".{name}"))
        return next(found, None)


def _downloaded_weka(release: Release) -> Jar:
    artifact = weka_artifact(release)
    try:
        return _examine(artifacts.download(artifact))
    except artifacts.DownloadError as problem:
        missing = f"WEKA {artifact.version} is not installed, and {problem}."
        if release.name == "3.8.7":
            warnings.warn(f"{missing} Its twin, the bundled 3.9.7, runs instead.", stacklevel=2)
            return _examine(_bundled("weka.jar"))
        remedy = "Name your own weka.jar of that release"
        if release.name == "3.6":
            remedy = "Install Debian's or Ubuntu's `weka` package"
        raise WekaUnavailableError(f"{missing} {remedy}, or {_by_hand(artifact)}") from problem


def _by_hand(artifact: Artifact) -> str:
    return f"fetch {artifact.coordinates} with Maven and name it with --weka-jar or WEKATWIN_JARS."


def _bundled(name: str) -> Path:
    """A file of python-weka-wrapper3, found without importing it: that would configure logging."""
    try:
        path = distribution("python-weka-wrapper3").locate_file(f"weka/lib/{name}")
        return Path(str(path)).resolve(strict=True)
    except (PackageNotFoundError, FileNotFoundError):
        raise WekaUnavailableError(
            f"Real WEKA needs {name} from python-weka-wrapper3, which is missing. "
            "Run `pip install python-weka-wrapper3==0.3.3`."
        ) from None


def _libraries() -> Path:
    """The bundled weka.jar less WEKA, so that a named WEKA can never borrow a class from it."""
    source = _bundled("weka.jar")
    target = cache_folder().absolute() / "jars" / f"libraries-{source.stat().st_size}.jar"
    if target.is_file():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            replacing(target) as temporary,
            zipfile.ZipFile(source) as whole,
            zipfile.ZipFile(temporary, "w") as part,
        ):
            for name in whole.namelist():
                if not name.startswith(("weka/", "META-INF/")) and not name.endswith(".jar"):
                    part.writestr(name, whole.read(name))
    except OSError as error:
        raise WekaUnavailableError(
            f"The WEKA that you named lacks its libraries, and they cannot be put in "
            f"{target.parent} ({error.strerror}). Set WEKATWIN_CACHE to a writable folder."
        ) from error
    return target


def _examine(path: Path) -> Jar:
    try:
        if path.is_dir():
            if not any(path.rglob("*.class")):
                raise DataError(f"{path} is a folder without classes. Name the jar itself.")
            return _describe(path, path)
        with zipfile.ZipFile(path) as archive:
            if not any(name.endswith(".class") for name in archive.namelist()):
                raise DataError(f"{path} holds no classes. If it is a package, name the jar in it.")
            return _describe(path, zipfile.Path(archive))
    except OSError as error:
        raise DataError(f"Cannot read the jar {path}: {error.strerror}.") from error
    except zipfile.BadZipFile as error:
        raise DataError(f"{path} is not a jar, or is damaged.") from error


def _describe(path: Path, root: Path | zipfile.Path) -> Jar:
    version = root / _VERSION_FILE
    text = version.read_text("latin-1").strip().replace("-", ".", 2) if version.exists() else None
    if text and "snapshot" in text.lower():  # some on Maven say so: 3.8.7 says "3.8.8-snapshot"
        text = next((weka.version for weka in WEKAS.values() if weka.is_at(path)), text)
    holds = [part for part in _PINNED if (root / part.class_file).exists()]
    return Jar(path.absolute(), text, tuple(holds), (root / _LIBRARY_CLASS).exists())
