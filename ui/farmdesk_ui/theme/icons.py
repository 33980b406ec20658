"""Material Design Icons, drawn from their font in the tones of the theme."""

import json
from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPixmap

from farmdesk_resources import icon_names
from farmdesk_ui.theme import THEME

# Icons are drawn once at this scale, and Qt shrinks them to the screen's.
_OVERSAMPLING = 2


def paint_icon(painter: QPainter, square: QRect, name: str, colour: QColor) -> None:
    painter.setFont(_font(square.height()))
    painter.setPen(colour)
    painter.drawText(square, Qt.AlignmentFlag.AlignCenter, chr(int(_code_points()[name], 16)))


def icon(name: str, tone: str, size: QSize) -> QIcon:
    """A size that is wider than high leaves a gap on the right, as Qt sets a button's text close to its icon."""
    made = QIcon()
    for mode, colour in ((QIcon.Mode.Normal, THEME.colour(tone)), (QIcon.Mode.Disabled, THEME.colour("faint"))):
        pixmap = QPixmap(size * _OVERSAMPLING)
        pixmap.setDevicePixelRatio(_OVERSAMPLING)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_icon(painter, QRect(0, 0, size.height(), size.height()), name, colour)
        made.addPixmap(pixmap, mode)
    return made


@cache
def _font(size_px: int) -> QFont:
    made = QFont("Material Design Icons")
    made.setPixelSize(size_px)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


@cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(icon_names().read_bytes()))
