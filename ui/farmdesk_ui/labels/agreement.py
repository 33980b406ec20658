"""How far the automatic verdicts agree with the labels."""

from PySide6.QtCore import Qt

from farmdesk.service.views import Agreement
from farmdesk_ui.theme import XS, M
from farmdesk_ui.widgets.layout import STRETCH, Card, Item, Rule, column, grid, row
from farmdesk_ui.widgets.text import NO_VALUE, Text, count, heading, hint, percent, tooltip

_CELLS = {"tp": (1, 1), "fn": (1, 2), "fp": (2, 1), "tn": (2, 2)}
_MEASURES = {
    "agreement": ("Agreement", "How often verdict and label are the same"),
    "precision": ("Precision", "Of the automatic passes, those that you passed"),
    "recall": ("Recall", "Of your passes, those that were passed automatically"),
    "f1": ("F1", "The harmonic mean of precision and recall"),
    "kappa": ("Kappa", "Agreement beyond chance: 1 is perfect, 0 is chance"),
}


class AgreementPanel(Card):
    def __init__(self) -> None:
        self.figures: dict[str, Text] = {}
        self._basis = hint()
        matrix = grid(XS)
        for position, label in enumerate(("pass", "fail"), start=1):
            matrix.addWidget(Text(f"Auto {label}", "muted", 12), 0, position, Qt.AlignmentFlag.AlignCenter)
            matrix.addWidget(Text(f"You {label}", "muted", 12), position, 0)
            matrix.setColumnStretch(position, 1)
        for key, (down, across) in _CELLS.items():
            self.figures[key] = cell = Text("0", "good" if down == across else "bad", 20, medium=True)
            cell.setObjectName("cell")
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setFixedHeight(52)
            matrix.addWidget(cell, down, across)
        measures: list[Item] = []
        for key, (title, meaning) in _MEASURES.items():
            name = Text(title, "muted")
            name.setToolTip(tooltip(meaning))
            self.figures[key] = Text(NO_VALUE, size_px=15, medium=True)
            measures += [Rule(), row(name, STRETCH, self.figures[key])]
        super().__init__(column(heading("Agreement"), self._basis, gap=XS), matrix, *measures, STRETCH, gap=M)

    def show_report(self, report: Agreement) -> None:
        basis = f"With the automatic verdict, over {count(report.n, 'labelled episode')}. Your label is the truth."
        self._basis.setText(basis if report.n else "Label an episode to compare it with the automatic verdict.")
        for key, figure in self.figures.items():
            value = getattr(report, key)
            if key in _CELLS:
                figure.setText(f"{value:,}")
            else:
                figure.setText(f"{value:.3f}" if key == "kappa" and value is not None else percent(value, 1))
