"""A threshold curve as WEKA's -threshold-file writes it."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.sampling.java_text import quoted, trimmed

#: By a file's suffix.
FORMATS = (".arff", ".csv")


def curve_text(curve: dict[str, Floats], suffix: str) -> str:
    names = [quoted(name) for name in curve]
    lines = [",".join(names)]
    if suffix == ".arff":
        declarations = (f"@attribute {name} numeric" for name in names)
        lines = ["@relation ThresholdCurve", "", *declarations, "", "@data"]
    for row in np.column_stack([*curve.values()]).tolist():
        lines.append(",".join("?" if np.isnan(value) else trimmed(value, 6) for value in row))
    return "".join(f"{line}\n" for line in lines)
