"""A phone's screen with an action drawn on it."""

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from farmdesk.actions import FIELDS, SCALE, Action
from farmdesk_ui.theme import THEME, XS, M, font
from farmdesk_ui.theme.icons import paint_icon

PORTRAIT = QSize(9, 20)
# Marks lie on a phone's own pixels, so they keep one colour, which apps seldom use, in both themes.
MARK = QColor("#ff3d71")
MARK_FILL = QColor(255, 61, 113, 110)
CHIP_FILL = QColor(20, 22, 30, 215)


def fitted(image: QImage | None, room: QRect) -> QRect:
    """Where the screen lies within the room."""
    size = image.size() if image else PORTRAIT
    slack = room.size() - size
    # An image that was made for this room is not stretched by a rounding, as copying is far cheaper than scaling.
    if min(slack.width(), slack.height()) != 0:
        size = size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRect(QPoint(), size)
    place.moveCenter(room.center())
    return place


def paint_screen(
    painter: QPainter, place: QRect, image: QImage | None, action: Action | None, bezel: str = "bezel"
) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    brush = QBrush(image) if image else QBrush(THEME.colour("sunken"))
    if image:
        across, down = place.width() / image.width(), place.height() / image.height()
        brush.setTransform(QTransform(across, 0, 0, down, place.x(), place.y()))
    painter.setBrush(brush)
    paint_bezel(painter, place, bezel if image else "border")
    if not image:
        paint_emblem(painter, place, "cellphone", "faint")
    elif action:
        paint_action(painter, place, action)


def paint_bezel(painter: QPainter, place: QRect, tone: str) -> None:
    """Filled with the painter's brush."""
    painter.setPen(QPen(THEME.colour(tone), 2 if place.width() < 200 else 3))
    radius = min(place.width(), place.height()) * 0.06
    painter.drawRoundedRect(place, radius, radius)


def paint_emblem(painter: QPainter, place: QRect, symbol: str, tone: str) -> None:
    size = min(48, place.width() // 3) or 1
    square = QRect(0, 0, size, size)
    square.moveCenter(place.center())
    paint_icon(painter, square, symbol, THEME.colour(tone))


def paint_action(painter: QPainter, place: QRect, action: Action) -> None:
    if "x" in FIELDS[action.type]:
        _paint_touch(painter, place, action)
    else:
        _paint_caption(painter, place, str(action))


def _paint_touch(painter: QPainter, place: QRect, action: Action) -> None:
    def point(x: float, y: float) -> QPointF:
        return QPointF(place.x() + x * place.width() / SCALE, place.y() + y * place.height() / SCALE)

    start, radius = point(action.x, action.y), max(5.0, place.width() * 0.06)
    mark = QPainterPath()
    mark.addEllipse(start, radius, radius)
    if action.type in ("double_tap", "long_press"):
        outer = radius * (1.5 if action.type == "double_tap" else 2)
        mark.addEllipse(start, outer, outer)
    elif "x2" in FIELDS[action.type]:
        shaft = QLineF(point(action.x2, action.y2), start)
        barbs = [QLineF.fromPolar(radius * 1.3, shaft.angle() + turn).translated(shaft.p1()) for turn in (-32, 32)]
        for line in (shaft, *barbs):
            mark.moveTo(line.p1())
            mark.lineTo(line.p2())
    painter.fillPath(mark, MARK_FILL)
    # The white edge keeps the mark visible on any screen.
    stroke = min(3.0, radius / 3.5)
    for colour, width in ((QColor("white"), stroke * 1.8), (MARK, stroke)):
        painter.strokePath(mark, QPen(colour, width, c=Qt.PenCapStyle.RoundCap))


def _paint_caption(painter: QPainter, place: QRect, text: str) -> None:
    painter.setFont(font(9 if place.width() < 140 else 12, medium=True))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, place.width() - M - XS)
    chip = QRectF(0, 0, metrics.horizontalAdvance(text) + M, metrics.height() * 1.5)
    chip.moveCenter(QPointF(place.center().x() + 1, place.y() + place.height() * 0.92))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(CHIP_FILL)
    painter.drawRoundedRect(chip, chip.height() / 2, chip.height() / 2)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(chip, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)


class ScreenView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.action: Action | None = None
        self.bezel: str | None = None
        """A tone that stands for something, in place of the usual ones."""
        self.setMinimumSize(PORTRAIT * M)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> QRect:
        return self.rect().adjusted(XS, XS, -XS, -XS)

    @property
    def place(self) -> QRect:
        return fitted(self.image, self.room)

    @property
    def wanted_width(self) -> int:
        """In the display's own pixels."""
        return round(self.place.width() * self.devicePixelRatio())

    def show_frame(self, encoded: bytes | None, action: Action | None = None) -> None:
        self.show_image(QImage.fromData(encoded) if encoded else None, action)

    def show_image(self, image: QImage | None, action: Action | None) -> None:
        self.image, self.action = image, action
        self.update()

    def on_phone(self, point: QPointF) -> tuple[int, int]:
        """The nearest point of the phone's screen, from 0 to 1000."""
        place = self.place
        across, down = (point.x() - place.x()) / place.width(), (point.y() - place.y()) / place.height()
        return round(min(max(across, 0), 1) * SCALE), round(min(max(down, 0), 1) * SCALE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            bezel = self.bezel or ("accent" if self.hasFocus() else "bezel")
            paint_screen(painter, self.place, self.image, self.action, bezel)
