"""The tasks that a run has stopped playing."""

from farmdesk.service.views import RunView
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.text import count, tooltip

_MOST_SHOWN, _MOST_IN_TOOLTIP = 2, 20


class SwitchedOff(Notice):
    def __init__(self) -> None:
        super().__init__("power-plug-off", "warn")

    def show_run(self, run: RunView) -> None:
        lines = [f"{task} is switched off. {why}" for task, why in (run.summary.get("switched_off") or {}).items()]
        more = len(lines) - _MOST_SHOWN
        self.say(
            "\n".join(lines[:_MOST_SHOWN] + [f"And {count(more, 'other task')}; point here for them."] * (more > 0))
        )
        self.setToolTip(tooltip("\n".join(lines[_MOST_SHOWN:_MOST_IN_TOOLTIP])))
