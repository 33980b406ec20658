"""The desk's look: one accent colour, one spacing scale, light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from farmdesk_resources import cjk_font, icon_font, text_font

XS, S, M, L, XL = 4, 8, 12, 16, 24


@dataclass(frozen=True, slots=True)
class Tones:
    window: str
    card: str
    sunken: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_fill: str
    accent_hover: str
    accent_wash: str
    good: str
    bad: str
    warn: str
    warn_wash: str
    on_accent: str = "#ffffff"
    bezel: str = "#20232e"


LIGHT = Tones(
    window="#f4f5f9",
    card="#ffffff",
    sunken="#eef0f5",
    border="#dcdfe8",
    text="#1b1e2b",
    muted="#5f667a",
    faint="#a0a6b6",
    accent="#4650d6",
    accent_fill="#4f5ae0",
    accent_hover="#404acb",
    accent_wash="#eaecfe",
    good="#13804f",
    bad="#c9343c",
    warn="#a86400",
    warn_wash="#fdf0d9",
)
DARK = Tones(
    window="#12141b",
    card="#1b1e28",
    sunken="#252936",
    border="#303545",
    text="#e8eaf2",
    muted="#9ba2b6",
    faint="#636a7e",
    accent="#98a1ff",
    accent_fill="#5863e8",
    accent_hover="#6b75f2",
    accent_wash="#282d52",
    good="#4cc790",
    bad="#ff7b82",
    warn="#f0b450",
    warn_wash="#3d3220",
    bezel="#3a4053",
)

_OVERLAYS = ("#14a5a0", "#e2569b", "#7fae2b", "#e5793a", "#3a9fe5", "#8d93a5")
_ROLES = {
    "window": [QPalette.ColorRole.Window],
    "card": [QPalette.ColorRole.Base, QPalette.ColorRole.Button],
    "text": [QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText],
    "faint": [QPalette.ColorRole.PlaceholderText],
    "accent_fill": [QPalette.ColorRole.Highlight, QPalette.ColorRole.Accent],
    "on_accent": [QPalette.ColorRole.HighlightedText],
}


class Theme(QObject):
    """The tones in use. Like Qt's own style, there is one for the whole process."""

    changed = Signal()
    tones = LIGHT

    def apply(self, tones: Tones) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        _install_style()
        self.tones = tones
        palette = QPalette(QColor(tones.card), QColor(tones.window))
        for tone, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, self.colour(tone))
        app.setPalette(palette)
        folder = Path(__file__).parent
        sheet = Template((folder / "style.qss").read_text(encoding="utf-8"))
        app.setStyleSheet(sheet.substitute(asdict(tones), folder=folder.as_posix()))
        self.changed.emit()

    def colour(self, tone: str, alpha: int = 255) -> QColor:
        colour = QColor(getattr(self.tones, tone))
        colour.setAlpha(alpha)
        return colour

    def series(self, position: int) -> QColor:
        """The colour of a curve: the accent for the run in hand, then others for the runs overlaid on it."""
        return QColor(_OVERLAYS[(position - 1) % len(_OVERLAYS)]) if position else self.colour("accent")


THEME = Theme()


@cache
def font(size_px: int = 13, *, medium: bool = False) -> QFont:
    made = QFont("Roboto")
    made.setPixelSize(size_px)
    made.setWeight(QFont.Weight.Medium if medium else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


@cache
def _install_style() -> None:
    for file in (text_font(), text_font(medium=True), icon_font(), cjk_font()):
        QFontDatabase.addApplicationFont(str(file))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())
