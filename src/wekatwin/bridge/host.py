"""The WEKA in the user's own process, which python-weka-wrapper3 has started, as an engine."""

from pathlib import Path
from typing import Any

from wekatwin.bridge.engine import About, WekaEngine
from wekatwin.data import wrapper
from wekatwin.release import release_named


class HostEngine(WekaEngine):
    """It has the user's release, packages and LAPACK, and cannot be stopped.

    Given their `instances`, it evaluates those, and not what we made of them.
    """

    def __init__(self, instances: Any = None) -> None:
        from wekatwin.bridge.worker import jvm

        version, facts = wrapper.running_version(), jvm.attach()
        super().__init__(release_named(version))
        self.release, self._instances = release_named(version), instances  # not WEKATWIN_JARS'
        jars = tuple(map(Path, jvm.class_path()))
        home = Path(str(jvm.java("java.lang.System").getProperty("java.home")))
        weka = next((jar for jar in jars if jar.name == "weka.jar"), jars[0])
        self._about = About(
            version, java_home=home, jars=jars, weka_jar=weka, forest_jar=None, **facts
        )

    def require(self, command: str = "") -> None:
        """It runs already, and nothing can be added to it."""

    def _exchange(self, action: str, arguments: dict[str, Any], task: str) -> tuple[str, Any]:
        from wekatwin.bridge.worker.actions import answer

        if action == "evaluate" and self._instances is not None:
            arguments = arguments | {"held": self._instances.jobject}
        return answer(action, arguments)
