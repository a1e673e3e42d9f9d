"""Draw a tree with Matplotlib, from left to right. Each leaf has a line of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.learners.trees.drawing import Box

if TYPE_CHECKING:  # Matplotlib is slow to import
    from matplotlib.axes import Axes

#: In points: the type's size, a leaf's line, and the space around a text.
_FONT, _LINE, _GAP = 9, 19, 7
#: In inches. Matplotlib cannot save a far larger figure, so there the type shrinks.
_LONGEST_SIDE = 200


def plot_boxes(boxes: list[Box], ax: Axes | None) -> Axes:
    from matplotlib import pyplot
    from matplotlib.collections import LineCollection

    left, right, y = _layout(boxes)
    width, height = right.max() + 2 * _GAP, y.max() + 2 * _LINE
    if ax is None:
        inches = np.array([width, height]) / 72
        figure = pyplot.figure(figsize=inches * min(1, _LONGEST_SIDE / inches.max()))
        ax = figure.add_axes((0, 0, 1, 1))
    room = np.array(ax.get_window_extent().size) / ax.figure.dpi * 72
    scale = min(room[0] / width, room[1] / height, 1.5)
    spare = room[0] / scale - width
    ax.set(xlim=(-_GAP - spare / 2, width - _GAP + spare / 2), ylim=(height - _LINE, -_LINE))
    ax.set_axis_off()

    def write(x: float, place: int, words: str, frame: dict[str, Any]) -> None:
        options: dict[str, Any] = {
            "size": _FONT * scale,
            "ha": "center",
            "va": "center",
            "bbox": frame,
        }
        ax.text(x, y[place], words, parse_math=False, usetex=False, **options)

    elbows = []
    for place, box in enumerate(boxes):
        shape = "round,pad=0.3" if box.is_fork else "square,pad=0.3"
        frame = {"boxstyle": shape, "fc": box.colour, "ec": "0.3", "lw": 0.7 * scale}
        write((left[place] + right[place]) / 2, place, box.text, frame)
        if place:
            start, level = right[box.parent], y[box.parent]
            stem = start + _GAP
            corners = [(start - _GAP, level), (stem, level), (stem, y[place])]
            elbows.append([*corners, (left[place] + _GAP, y[place])])
            plain = {"boxstyle": "square,pad=0.15", "fc": "white", "ec": "none"}
            write((stem + left[place]) / 2, place, box.branch, plain)
    ax.add_collection(LineCollection(elbows, colors="0.55", linewidths=0.8 * scale), autolim=False)
    return ax


def _layout(boxes: list[Box]) -> tuple[Floats, Floats, Floats]:
    """Return each box's left edge, right edge and level, in points."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=_FONT)

    def width(words: str) -> float:
        return text_to_path.get_text_width_height_descent(words, font, ismath=False)[0] + _GAP

    children: list[list[int]] = [[] for _ in boxes]
    for place, box in enumerate(boxes[1:], 1):
        children[box.parent].append(place)
    left, right, y = np.zeros((3, len(boxes)))
    n_lines = 0
    for place, box in enumerate(boxes):
        right[place] = left[place] + width(box.text)
        if own := children[place]:
            left[own] = right[place] + max(width(boxes[child].branch) for child in own) + 3 * _GAP
        else:
            y[place], n_lines = n_lines * _LINE, n_lines + 1
    for place in reversed(range(len(boxes))):
        if own := children[place]:
            y[place] = (y[own[0]] + y[own[-1]]) / 2
    return left, right, y
