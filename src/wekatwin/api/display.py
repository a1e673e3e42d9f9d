"""A Comparison in a notebook."""

from wekatwin.api.comparison import Comparison
from wekatwin.evaluation.display import figures
from wekatwin.pages import Table, notebook_html


def comparison_html(found: Comparison) -> str:
    facts = {
        "Our scheme": found.scheme,
        "WEKA's scheme": found.weka_scheme,
        "Predictions that differ": f"{found.mismatches:,} of {found.predictions:,}",
        "Largest difference": f"{found.max_proba_diff:.2g}",
    }
    if found.difference:
        facts["First difference (from 0)"] = str(found.difference)
    if found.likely_cause:
        facts["Likely cause"] = found.likely_cause
    if found.weka_self_agreement is not None:
        facts["Equal predictions"] = (
            f"{found.agreement:.2%}; for WEKA against itself under another seed, "
            f"{found.weka_self_agreement:.2%}"
        )
    if found.t_statistic is not None:
        facts["Corrected t-test"] = f"t = {found.t_statistic:.2f}, p = {found.p_value:.3f}"
    ours, weka = figures(found.ours.metrics), figures(found.weka.metrics)
    rows = [[name, ours[name], weka.get(name, "?")] for name in ours]
    return notebook_html(
        found.verdict.capitalize(),
        f"on {found.dataset}, compared with WEKA {found.weka_version}",
        facts,
        [Table("", ["", "Ours", "WEKA"], rows, "<>>")],
    )
