"""How something went on each of several phones."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.views import CANCELLED, PhoneResult
from farmdesk_ui.widgets.layout import column
from farmdesk_ui.widgets.phone_words import without_id
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import Printout, count

_ROW_HEIGHT = 44


class Results(QWidget):
    """Failures first. The picked phone's whole output shows beneath. Hidden until there are results."""

    def __init__(self, names: Mapping[str, str], most_rows: int = 3, output_height: int = 64) -> None:
        super().__init__()
        self._names, self._most_rows = names, most_rows
        self._results: dict[str, PhoneResult] = {}
        self.rows, self.output = RowList("Results", _ROW_HEIGHT), Printout("Output", "No output")
        self.output.setFixedHeight(output_height)
        self.rows.picked.connect(self._show_output)
        self.setLayout(column(self.rows, self.output))
        self.hide()

    def show_results(self, results: list[PhoneResult]) -> None:
        self._results = {result.phone_id: result for result in sorted(results, key=lambda result: result.ok)}
        rows = [self._row(result) for result in self._results.values()]
        self.rows.setFixedHeight(int(_ROW_HEIGHT * min(len(rows), self._most_rows + 0.5)))
        self.rows.show_rows(rows, rows[0].key)
        self._show_output(rows[0].key)
        self.show()

    def require_all(self, results: list[PhoneResult], verb: str) -> None:
        """For a dialog's submit, which then stays open to show what failed."""
        if failed := sum(not result.ok for result in results):
            self.show_results(results)
            how = "did not finish" if any(result.output == CANCELLED for result in results) else "failed"
            raise FarmDeskError(f"{failed:,} of {count(len(results), 'phone')} {how}. {verb} tries those again.")

    def _row(self, result: PhoneResult) -> Row:
        output = result.output if result.ok else without_id(result.output, result.phone_id)
        first_line = output.strip().partition("\n")[0][:200] or ("Done" if result.ok else "Failed")
        mark = MARKS["passed" if result.ok else "stopped" if result.output == CANCELLED else "failed"]
        return Row(result.phone_id, self._names.get(result.phone_id, result.phone_id), first_line, mark)

    def _show_output(self, phone_id: str) -> None:
        self.output.setPlainText(self._results[phone_id].output)
