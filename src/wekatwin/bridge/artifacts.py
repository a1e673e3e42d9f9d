"""The jars that we download, by Maven coordinates and against pinned hashes."""

import hashlib
import os
import time
from pathlib import Path
from typing import NamedTuple

from wekatwin.files import PathLike, cache_folder

#: A failed download is not tried again for this long, or every pair of a run would wait for it.
_RETRY_SECONDS = 60
_SILENCE_SECONDS = 30
_failures: dict[tuple[Path, str | None], tuple[float, str]] = {}


class Artifact(NamedTuple):
    """One release of one jar."""

    name: str
    version: str
    sha256: str
    #: For a package or a library: a file by which any jar of it is known.
    class_file: str = ""
    group: str = "nz.ac.waikato.cms.weka"

    @property
    def coordinates(self) -> str:
        return f"{self.group}:{self.name}:{self.version}"

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}.jar"

    @property
    def place(self) -> str:
        """Its path within a Maven repository."""
        return "/".join([*self.group.split("."), self.name, self.version, self.file_name])

    @property
    def cached(self) -> Path:
        return cache_folder().absolute() / "jars" / self.file_name

    def is_at(self, path: Path) -> bool:
        """Whether `path` holds exactly this jar."""
        try:
            return hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
        except OSError:
            return False


_WEKA_HASHES = {
    "3.6.14": "3d5655755da257ab93f6254f887129da23d8068ec1efda7d6b9da9ee84af4e2a",
    "3.8.0": "f46c6e92a388c3d16838d997d8b27494fd62fac2dc431cb28f878e084d9c6e26",
    "3.8.1": "d593d4a848a7250b6c0b72e93c07776a8894db71090d7a422de4ae2b856ba53c",
    "3.8.2": "d8beb3e7d3b5e5b2b672d1fad53080c6efd5a8695d4c3feeddfd3dbf8b7e2510",
    "3.8.3": "195678ea15825274a2d7323a76d3d05b2be11f01a8c1855dcb6056dbd2b7765d",
    "3.8.4": "09850b06e619d01c9fbb3b86d0d954b2120266f6316837305d45bf1ebd12336a",
    "3.8.5": "bc32e44d79a834cf231f81031a4173b373b0bd72970315f4d09e7c83f8bac8a2",
    "3.8.6": "932ea2f342b58fe45736389e9c426d5b5955e610d1f5f6485117f532068915e9",
    "3.8.7": "af190b26a22051aeafc0483772faebf4b378d0ebda7b338feb3c34206b812b24",
    "3.9.0": "b0b982c1492222d0ef9e960303ef0a9b357f424f16e652a831342fa09da7b165",
    "3.9.1": "43d2a7bb4635223fab73a613f2bb569e774b3eb9d4f058e1db98c4df6fcbca74",
    "3.9.2": "efc12171fdc5a3a1733f586c55de36666ec330d12001f67a808ff6c603a69815",
    "3.9.3": "442ad21bfb9cf5c74c6f7822994e0371d9a533ca6fd4b46277057dfd9ae39087",
    "3.9.4": "6739840c5b7d5770ab6ad5891b801d3851e969076dc368e8f71c1008d836e99e",
    "3.9.5": "73695af8938c1168c6e451f6bc2d6eb73e2986907f003050c16c9454a2c3c2c4",
    "3.9.6": "fddae1352375e1518d02ab6e6267e4ab1c9eb04ebc4c3072ea5e9ddd8092d870",
    "3.9.7": "af20a8e85c5a19877edb44b9f0e7f1183464c4588b7f9b7d8186b799dd055954",
}
#: WEKA itself, by version.
WEKAS = {
    version: Artifact("weka-dev" if version.startswith("3.9") else "weka-stable", version, sha256)
    for version, sha256 in _WEKA_HASHES.items()
}
ROTATION_FOREST = Artifact(
    "rotationForest",
    "1.0.3",
    "571bf246a2287724b5beaead9bc7657354e4e5f95e46d9d452347c0f6d9119c1",
    "weka/classifiers/meta/RotationForest.class",
)
_SMOTE = Artifact(
    "SMOTE",
    "1.0.3",
    "a562c27711762b058c694b2a942ba28786c714ea6b9f4de186f55d69ad8d9842",
    "weka/filters/supervised/instance/SMOTE.class",
)
_LIBSVM_PACKAGE = Artifact(
    "LibSVM",
    "1.0.10",
    "e48695216a72d7a2e53d7cada780a2281ee516d5271ac17654f41ec07b6f6577",
    "weka/classifiers/functions/LibSVM.class",
)
# WEKA's own zip of that package holds libsvm 3.21, which Maven lacks. 3.17 gives its probabilities
# for two classes, and 3.23 does not.
_LIBSVM_LIBRARY = Artifact(
    "libsvm",
    "3.17",
    "12f9e1826b6ea7aa77c884deb310b6a24163420c47de51f6d744cd8065c06635",
    "libsvm/svm.class",
    "tw.edu.ntu.csie",
)
#: The jars that are fetched when a command line first names a class: its package, and libraries.
PACKAGES = {
    "RotationForest": (ROTATION_FOREST,),
    "SMOTE": (_SMOTE,),
    "LibSVM": (_LIBSVM_PACKAGE, _LIBSVM_LIBRARY),
}


class DownloadError(Exception):
    """Why a jar could not be fetched, as a clause."""


def expanded(path: PathLike) -> Path:
    """`path` with ~ filled in. Path.expanduser would raise for a user who has no home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def stored(artifact: Artifact) -> Path | None:
    """An intact copy in our cache or in Maven's local repository, if there is one."""
    repository = expanded(os.environ.get("M2_REPO") or "~/.m2/repository")
    return next(filter(artifact.is_at, [artifact.cached, repository / artifact.place]), None)


def download(artifact: Artifact) -> Path:
    """Fetch a jar into the cache. Several processes may do so at once."""
    if os.environ.get("WEKATWIN_OFFLINE"):
        raise DownloadError("WEKATWIN_OFFLINE forbids a download")
    mirror = os.environ.get("WEKATWIN_MAVEN_URL")
    attempt = (artifact.cached, mirror)
    if attempt in _failures and time.monotonic() < _failures[attempt][0]:
        raise DownloadError(_failures[attempt][1])
    try:
        _fetch(artifact, mirror)
    except (OSError, ValueError) as error:  # requests' errors, and pooch's for a wrong hash
        if not artifact.is_at(artifact.cached):  # Windows cannot replace a jar that another runs
            reason = _reason(error, artifact.cached.parent)
            _failures[attempt] = (time.monotonic() + _RETRY_SECONDS, reason)
            raise DownloadError(reason) from error
    return artifact.cached


def _fetch(artifact: Artifact, mirror: str | None) -> None:
    import pooch
    from jgo.constants import MAVEN_CENTRAL_URL

    def get(_: str, file: str, __: object) -> None:
        address = f"{(mirror or MAVEN_CENTRAL_URL).rstrip('/')}/{artifact.place}"
        pooch.HTTPDownloader(timeout=_SILENCE_SECONDS)(address, file, None)

    # pooch prints what it is given, and a mirror's address may hold a password.
    folder = artifact.cached.parent
    pooch.retrieve(
        artifact.coordinates, artifact.sha256, artifact.file_name, folder, downloader=get
    )


def _reason(error: OSError | ValueError, folder: Path) -> str:
    """Why a download failed. It leaves out the address, which may hold a password."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        answer = f"{error.response.status_code} {error.response.reason}"
        advice = "; try again later" if error.response.status_code in (429, 503) else ""
        return f"the Maven repository did not supply it ({answer}{advice})"
    if isinstance(error, requests.exceptions.SSLError):
        return (
            "no secure connection to the Maven repository could be made "
            "(is the CA bundle right? REQUESTS_CA_BUNDLE names it)"
        )
    if isinstance(error, requests.RequestException):
        return f"the download failed ({type(error).__name__})"
    if isinstance(error, ValueError):
        return "the download did not have the expected SHA-256"
    if error.errno is None:  # requests raises a bare OSError for a CA bundle that does not exist
        return f"the download failed ({error.args[0]})"
    return f"it cannot be stored in {folder} ({error.strerror}; WEKATWIN_CACHE moves that)"
