"""Compile every kernel now, on all cores."""

import os

from loky import cpu_count
from tqdm import tqdm

from wekatwin.cli.warm_up.crew import crew
from wekatwin.cli.warm_up.rehearsals import REHEARSALS
from wekatwin.errors import WekatwinError
from wekatwin.files import cache_folder


def compile_everything() -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    if not os.access(cache_folder(), os.W_OK):
        raise WekatwinError(
            f"Compiled code cannot be kept in {cache_folder()}, which is not writable. "
            "Set WEKATWIN_CACHE to another folder."
        )
    left = dict(REHEARSALS)
    shape = "compiling |{bar}| {n} of {total}, {elapsed} gone"
    with tqdm(total=len(left), bar_format=shape, leave=False, disable=None) as bar:

        def after(name: str) -> None:
            del left[name]
            bar.update()

        with crew(REHEARSALS, cpu_count(), after) as threads:
            for thread in threads:
                while thread.is_alive():
                    thread.join(0.2)  # short waits, because Ctrl-C does not end one on Windows
                    bar.refresh()
    for rehearsal in left.values():  # what failed there fails here, with its message
        rehearsal()
