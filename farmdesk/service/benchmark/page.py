"""A report as one HTML file, with no script and nothing to fetch."""

from html import escape

from farmdesk.service.benchmark.api import METHOD, METRICS, BenchmarkReport
from farmdesk.service.benchmark.tables import Cell, Table, tables_of

_STYLE = """
:root { color-scheme: light dark; --rule: #8884; --accent: #5863e8; }
body { font: 14px/1.45 Roboto, system-ui, sans-serif; max-width: 1280px; margin: 32px auto; padding: 0 20px; }
h1 { font-weight: 500; margin-bottom: 0; } h2 { font-weight: 500; margin: 32px 0 8px; }
p { margin: 4px 0; } .muted, .faint, small, th { color: #7a8090; }
.good { color: #1a9a60; } .bad { color: #d8434b; } .warn { color: #c07800; }
.figures { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0; }
.figures div { border: 1px solid var(--rule); border-radius: 10px; padding: 12px 16px; min-width: 112px; }
.figures b { display: block; font-size: 24px; font-weight: 500; }
section { overflow-x: auto; } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: right; padding: 5px 8px; border-bottom: 1px solid var(--rule); white-space: nowrap; }
td { vertical-align: top; } td small { display: block; }
th { font-weight: 500; } :is(th, td):first-child { text-align: left; }
"""


def page_of(report: BenchmarkReport) -> str:
    title = escape(f"{report.run} against {report.against}" if report.against else report.run)
    lines = [report.about, *[f"{report.against}: {report.against_about}"] * bool(report.against), *report.notes]
    figures = "".join(
        f"<div>{METRICS.get(key, (key,))[0]}<b>{each.value:.1%}</b>"
        f"<small>{each.low:.1%} to {each.high:.1%}</small></div>"
        for key, each in report.overall.figures.items()
    )
    meanings = " ".join(f"{name}: {meaning.lower()}." for name, meaning in METRICS.values())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>"
        + "".join(f"<p>{escape(line)}</p>" for line in lines)
        + f'<div class="figures">{figures}</div><p class="muted">{escape(meanings)} {escape(METHOD)}</p>'
        + "".join(_section(*each) for each in tables_of(report).items())
        + "</html>\n"
    )


def _section(title: str, table: Table) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in table.columns)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in table.rows)
    return f"<h2>{title}</h2><section><table><tr>{head}</tr>\n{body}</table></section>"


def _cell(cell: Cell) -> str:
    return f'<td class="{cell.tone}">{escape(cell.words)}<small>{cell.interval}</small></td>'
