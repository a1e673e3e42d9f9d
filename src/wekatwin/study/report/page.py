"""The report as one HTML page that needs no other file, no script and no network."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from wekatwin.pages import TEMPLATES
from wekatwin.study import paper
from wekatwin.study.metrics import ACCURACY
from wekatwin.study.report.claims import Claim
from wekatwin.study.report.figures import RANK_FIGURE, RATIO_FIGURES
from wekatwin.study.report.layouts import run_by
from wekatwin.study.report.ratios import ENOUGH_REPEATS
from wekatwin.study.report.sheets import Sheet
from wekatwin.study.report.significance import SIGNIFICANCE
from wekatwin.study.scores import Scores


def render_page(
    scores: Scores,
    sheets: Mapping[str, Sequence[Sheet]],
    figures: Mapping[str, Path],
    claims: Sequence[Claim],
    cautions: Sequence[str],
) -> str:
    design, by_accuracy = scores.design, replace(scores, metric=ACCURACY)
    errorless = (by_accuracy.by_repeat[by_accuracy.complete] == 100).all(axis=-1)
    # As images and not inline, the SVG files cannot clash over their ids.
    images = {
        name: "data:image/svg+xml;base64," + base64.b64encode(path.read_bytes()).decode()
        for name, path in figures.items()
    }
    complete = zip(design.datasets, scores.complete, strict=True)
    return TEMPLATES.get_template("study/report/templates/report.html").render(
        design=design,
        scores=scores,
        sheets=sheets,
        images=images,
        ratio_images={c: images[name] for c, name in RATIO_FIGURES.items() if name in images},
        rank_images=[image for name, image in images.items() if name.startswith(RANK_FIGURE)],
        metric=scores.metric,
        cautions=cautions,
        draws_intervals=design.repeats >= ENOUGH_REPEATS,
        engines=[*dict.fromkeys(map(run_by, design.schemes))],
        claims=claims if design.paper else [],
        citation=paper.CITATION,
        departures=paper.departures(design),
        significance=SIGNIFICANCE,
        fits=int(scores.done.sum()) * design.repeats * design.folds,
        left_out=[data.name for data, whole in complete if not whole],
        zero_errors=int(errorless.sum()),
    )
