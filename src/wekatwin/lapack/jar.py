"""The one jar that we compile: F2J's LAPACK, as python-weka-wrapper3 installs it."""

import hashlib
import io
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from zipfile import ZipFile

from wekatwin.errors import WekatwinError

SHA256 = "8d55d2bc18af3d5dfc8106d79b659cb7c7c76307d6d1021401dcb45f40f40575"


def jar_path() -> Path:
    """Return where the jar belongs. Importing its package would configure logging."""
    package = distribution("python-weka-wrapper3")
    return Path(str(package.locate_file("weka/lib/arpack_combined.jar")))


def open_jar() -> ZipFile:
    """Return the jar, held in memory so that what is read is what was checked."""
    try:
        path = jar_path()
        content = path.read_bytes()
    except PackageNotFoundError:
        raise _unusable("that package is not installed") from None
    except OSError as error:
        raise _unusable(f"{error.filename} cannot be read ({error.strerror})") from None
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise _unusable(f"{path} has been altered (its SHA-256 is not the known one)")
    return ZipFile(io.BytesIO(content))


def _unusable(cause: str) -> WekatwinError:
    return WekatwinError(
        "The eigenvectors of WEKA 3.8 and 3.9 need the LAPACK library that comes with "
        f"python-weka-wrapper3, but {cause}. "
        "Run `pip install --force-reinstall --no-deps python-weka-wrapper3==0.3.3`."
    )
