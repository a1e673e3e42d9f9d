"""The two jars that we download, by Maven coordinates and against pinned hashes."""

import hashlib
import logging
import os
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from wekatwin.files import PathLike, cache_folder

_GROUP = "nz.ac.waikato.cms.weka"
#: A failed download is not tried again for this long, or every pair of a run would wait for it.
_RETRY_SECONDS = 60
_failures: dict[tuple[Path, str | None], tuple[float, str]] = {}


class Artifact(NamedTuple):
    """One release of one jar."""

    name: str
    version: str
    sha256: str

    @property
    def coordinates(self) -> str:
        return f"{_GROUP}:{self.name}:{self.version}"

    @property
    def cached(self) -> Path:
        return cache_folder().absolute() / "jars" / f"{self.name}-{self.version}.jar"

    def is_at(self, path: Path) -> bool:
        """Whether `path` holds exactly this jar."""
        try:
            return hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
        except OSError:
            return False


WEKA_3_6 = Artifact(
    "weka-stable", "3.6.14", "3d5655755da257ab93f6254f887129da23d8068ec1efda7d6b9da9ee84af4e2a"
)
ROTATION_FOREST = Artifact(
    "rotationForest", "1.0.3", "571bf246a2287724b5beaead9bc7657354e4e5f95e46d9d452347c0f6d9119c1"
)


class DownloadError(Exception):
    """Why a jar could not be fetched, as a clause."""


def expanded(path: PathLike) -> Path:
    """`path` with ~ filled in. Path.expanduser would raise for a user who has no home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def stored(artifact: Artifact) -> Path | None:
    """An intact copy in our cache or in Maven's local repository, if there is one."""
    repository = expanded(os.environ.get("M2_REPO") or "~/.m2/repository")
    folder = repository.joinpath(*_GROUP.split("."), artifact.name, artifact.version)
    return next(filter(artifact.is_at, [artifact.cached, folder / artifact.cached.name]), None)


def download(artifact: Artifact) -> Path:
    """Fetch a jar into the cache. Several processes may do so at once."""
    if os.environ.get("WEKATWIN_OFFLINE"):
        raise DownloadError("WEKATWIN_OFFLINE forbids a download")
    mirror = os.environ.get("WEKATWIN_MAVEN_URL")
    attempt = (artifact.cached, mirror)
    if attempt in _failures and time.monotonic() < _failures[attempt][0]:
        raise DownloadError(_failures[attempt][1])
    try:
        return _fetch(artifact, mirror)
    except DownloadError as problem:
        _failures[attempt] = (time.monotonic() + _RETRY_SECONDS, str(problem))
        raise


def _fetch(artifact: Artifact, mirror: str | None) -> Path:
    import requests
    from jgo.maven import MavenContext

    logging.getLogger("wekatwin").info("downloading %s (once)", artifact.coordinates)
    target = artifact.cached
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # jgo writes in place and only warns of a bad checksum, so it gets a folder of its own.
        with tempfile.TemporaryDirectory(prefix=".download-", dir=target.parent) as folder:
            maven = MavenContext(
                repo_cache=Path(folder),
                remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
            )
            jar = maven.project(_GROUP, artifact.name).at_version(artifact.version).artifact()
            fetched = jar.resolve()
            if not artifact.is_at(fetched):
                raise DownloadError("the download did not have the expected SHA-256")
            if not artifact.is_at(target):  # Windows cannot replace a jar that is in use
                fetched.replace(target)
    except requests.RequestException as error:
        raise DownloadError(f"the download failed ({type(error).__name__})") from error
    except OSError as error:
        raise DownloadError(
            f"it cannot be stored in {target.parent} ({error.strerror}; WEKATWIN_CACHE moves that)"
        ) from error
    except RuntimeError as error:
        raise DownloadError("the Maven repository did not supply it") from error
    return target
