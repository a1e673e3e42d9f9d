"""Record real WEKA's predictions for each option of each learner, for the tests without Java.

    python scripts/record_options.py [LEARNER...]

writes tests/recordings/options/LEARNER.npz, by default for every learner of the registry. A key is
`version|class column|command line`, and holds the predictions of a 3-fold cross-validation on
tests/recordings/mixed.arff. It is empty where WEKA refuses the data.
`version` alone holds the learner's defaults as WEKA spells them out.
"""

import sys
from pathlib import Path

import numpy as np

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.files import replacing
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))
from recorded import option_cases  # noqa: E402


def main() -> None:
    for kind in LEARNERS:
        if sys.argv[1:] and kind.__name__ not in sys.argv[1:]:
            continue
        arrays = {}
        for version, target, scheme in option_cases(kind):
            data = wt.read_arff(TESTS / "recordings" / "mixed.arff", target=target)
            try:
                result = wt.cross_validate(
                    scheme, data, folds=3, weka_version=version, engine="weka"
                )
                arrays[f"{version}|{target}|{scheme}"] = result.proba[0]
            except wt.WekaError as refusal:
                print(f"{scheme} in {version}, for {target}: {refusal}")
                arrays[f"{version}|{target}|{scheme}"] = np.empty(0)
            defaults = shared_engine(RELEASES[version]).spell_out(kind().label)
            arrays[version] = np.array(defaults.replace(str(Path.cwd()), "."))
        with replacing(TESTS / "recordings" / "options" / f"{kind.__name__}.npz") as temporary:
            np.savez_compressed(temporary, **arrays)


if __name__ == "__main__":
    main()
