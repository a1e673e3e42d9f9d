"""Where we keep things, and how a file is replaced without ever being half written."""

import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]

_STDOUT = 1


def cache_folder() -> Path:
    """Return the folder for compiled code, jars and WEKA's home. It may not exist yet."""
    return Path(os.environ.get("WEKATWIN_CACHE") or platformdirs.user_cache_path("wekatwin"))


def listed_paths(paths: Paths) -> list[PathLike]:
    """Take one path or several. The list can be read twice, as `Path.glob`'s answer cannot."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a temporary file's path. If the block succeeds, what it wrote there goes to `path`.

    A file is replaced in one step and keeps its mode. A link is followed. A pipe or a device
    gets the finished bytes, so the block can always seek.
    """
    target = Path(path)
    name = f".{secrets.token_hex(4)}{target.suffix}"  # some writers choose a format by the suffix
    try:
        with _copied_to(target, name) if _is_stream(target) else _renamed_to(target, name) as file:
            yield file
    except OSError as error:
        if error.filename is None or Path(error.filename).name == name:
            error.filename, error.filename2 = str(target), None
        raise


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace")


def _is_stream(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode) or _is_redirected_output(path)
    except FileNotFoundError:
        return False


def _is_redirected_output(path: Path) -> bool:
    """After `>> log`, /dev/stdout leads to a plain file, which is not ours to replace."""
    try:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(_STDOUT))
    except OSError:  # there is no standard output
        return False


@contextmanager
def _renamed_to(target: Path, name: str) -> Iterator[Path]:
    target = Path(os.path.realpath(target))
    temporary = target.with_name(name)
    try:
        if target.exists():
            temporary.touch(0o600)  # a private file's content is never readable to others
        yield temporary
        with suppress(OSError):  # a new file, or a file system without modes
            shutil.copymode(target, temporary)
        try:
            temporary.replace(target)
        except PermissionError as error:  # all that Windows says of a file that is in use
            advice = "If another program, such as a spreadsheet, has the file open, close it"
            error.strerror = f"{error.strerror}. {advice}"
            raise
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def _copied_to(target: Path, name: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        temporary = Path(folder, name)
        yield temporary
        destination = os.dup(_STDOUT) if _is_redirected_output(target) else target
        with open(destination, "wb") as stream, temporary.open("rb") as finished:  # noqa: PTH123
            shutil.copyfileobj(finished, stream)
