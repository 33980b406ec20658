"""The wall page."""

from PySide6.QtWidgets import QLineEdit

from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.wall.grid import LARGEST, SMALLEST, TileGrid
from farmdesk_ui.wall.phone_panel import PhonePanel
from farmdesk_ui.wall.tiles import Tiles
from farmdesk_ui.wall.training_panel import TrainingPanel
from farmdesk_ui.widgets.controls import Button, Slider, Tick
from farmdesk_ui.widgets.dialogs import Dialog, field
from farmdesk_ui.widgets.layout import column, split
from farmdesk_ui.widgets.page import OrEmpty, Page
from farmdesk_ui.widgets.text import count, hint


class WallPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tiles = Tiles()
        self.grid = TileGrid(desk, self.tiles)
        self.grid.opened.connect(self._open)
        self.phone = PhonePanel(desk, lambda: self._open(None))
        self.training = TrainingPanel(desk)
        self._phones = Refresher(desk, self, self._load, "phones")

        self._size = Slider("Tile size", SMALLEST, LARGEST)
        self._size.setFixedWidth(120)
        self._size.actionTriggered.connect(lambda: self._size_tiles(self._size.sliderPosition()))
        self.grid.resized_tiles.connect(self._size.setValue)
        self._fit = Button("Fit", "fit-to-screen-outline", self._toggle_fit, look="quiet", tip="Fit all", key="Ctrl+0")
        self._fit.setCheckable(True)
        add_simulator = desk.action(self._add_simulator)
        tools = [
            self._size,
            self._fit,
            Button("Add simulator", "plus", add_simulator, key="Ctrl+Shift+N"),
            Button("Add phone", "cellphone-link", desk.action(self._add_phone), key="Ctrl+N"),
        ]
        advice = "Add a simulator to drive by hand, connect a phone by its address, or press Train."
        self._body = OrEmpty(
            self.grid, "cellphone-off", "No phones yet", advice, Button("Add simulator", "plus", add_simulator)
        )
        panes = split(desk, "wall/panes", (self._body, 72), (self.phone, 27), (self.training, 22))
        self.arrange("Wall", [*tools], panes)
        self.phone.hide()
        self._size_tiles(desk.recall("wall/tile_width"))

    async def _load(self) -> None:
        phones = await self.desk.api.list_phones()
        self.tiles.show_phones(phones)
        self._body.show_content(bool(phones))
        held = sum(bool(phone.holder) for phone in phones)
        self.subtitle.setText(count(len(phones), "phone") + f" · {held} held by runs" * bool(held))
        self._show_open_phone()

    def _open(self, phone_id: str | None) -> None:
        self.desk.remember("wall/open", phone_id)
        self._show_open_phone()
        (self.phone.live.display if phone_id else self.grid).setFocus()

    def _show_open_phone(self) -> None:
        wanted = self.desk.recall("wall/open")
        self.phone.show_phone(next((phone for phone in self.tiles.phones if phone.id == wanted), None))
        if wanted != self.grid.open_id:
            self.grid.open_id = wanted
            self.grid.viewport().update()

    def _toggle_fit(self) -> None:
        self._size_tiles(None if self._fit.isChecked() else self.grid.tile_width)

    def _size_tiles(self, width: int | None) -> None:
        self.desk.remember("wall/tile_width", width)
        self._fit.setChecked(width is None)
        self.grid.choose_width(width)

    async def _add_simulator(self) -> None:
        await self.desk.api.add_simulator()
        self._phones.request()

    async def _add_phone(self) -> None:
        address = QLineEdit(placeholderText="192.168.1.20:5555")
        attach = Tick("Attach simulator state")
        dialog = Dialog(
            self,
            "Add a phone",
            "Connect",
            field("Address", address, "HOST:PORT of a phone that has ADB over the network turned on."),
            column(attach, hint("For a phone from farmdesk sim serve. Tasks can then read and set its state.")),
        )
        await dialog.ask(lambda: self.desk.api.add_phone(address.text().strip(), attach.isChecked()))
        self._phones.request()
