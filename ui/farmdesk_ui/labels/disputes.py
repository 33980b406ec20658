"""How far a set's operators agree, and the items on which they do not."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.labelling.api import LabelItem, OperatorPair, OperatorsView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.labels.bench import Bench
from farmdesk_ui.labels.outbox import Outbox, Seat
from farmdesk_ui.theme import M
from farmdesk_ui.widgets.layout import Card, clear, column, grid, holder
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.text import NO_VALUE, Line, count, percent

_ACROSS = 4


class DisputesTab(QWidget):
    def __init__(self, desk: Desk, outbox: Outbox) -> None:
        super().__init__()
        self._desk = desk
        self._seat: Seat | None = None
        self._refresher = Refresher(desk, self, self._load, "labels")
        self.bench = Bench(desk, outbox, settles=True)
        self.bench.ask_to_see("labels")
        self._figures = grid(M)
        self._agreement = Card(self._figures, margin=M)
        for across in range(_ACROSS):
            self._figures.setColumnStretch(across, 1)
        advice = "An item is disputed when one operator passes it and another fails it. Each labels under a name."
        self._body = OrEmpty(self.bench, "account-multiple-check-outline", "No disputes", advice)
        self.setLayout(column(self._agreement, self._body, gap=M, grow=self._body))

    def show_set(self, label_set: str, author: str) -> None:
        if (seat := Seat(label_set, author, settles=True)) != self._seat:
            self._seat = seat
            self._refresher.request()

    async def _load(self) -> None:
        async def disputes() -> list[LabelItem]:
            assert seat
            operators = await self._desk.api.label_operators(seat.label_set)
            self._show_agreement(operators)
            self._body.show_content(bool(operators.disputes))
            return operators.disputes

        if seat := self._seat:
            await self.bench.load(seat, disputes)

    def _show_agreement(self, operators: OperatorsView) -> None:
        clear(self._figures)
        who = ", ".join(f"{author} {labels:,}" for author, labels in operators.labelled.items())
        figures = [(count(len(operators.labelled), "operator"), f"Labels: {who or 'none yet'}")]
        for at, (title, caption) in enumerate(figures + [_pair_words(pair) for pair in operators.pairs]):
            words = column(Line(title, size_px=15, medium=True), Line(caption, "muted", 12), gap=0)
            self._figures.addWidget(holder(words), *divmod(at, _ACROSS))


def _pair_words(pair: OperatorPair) -> tuple[str, str]:
    kappa = NO_VALUE if pair.kappa is None else f"{pair.kappa:.2f}"
    who = f"{pair.first} and {pair.second}, on {count(pair.n, 'item')}"
    return f"{percent(pair.agreement)} agreement, kappa {kappa}", who
