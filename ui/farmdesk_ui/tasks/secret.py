"""Giving a secret its value, which goes to the keyring and never into a task or a draft."""

from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.errors import BadInput
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.dialogs import Dialog, field


async def ask_for_secret(desk: Desk, parent: QWidget, name: str) -> None:
    if not (name.isascii() and name.isidentifier()):
        raise BadInput("The secret has no usable name; give it one of letters, digits and _, then set its value")
    box = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
    advice = "It is kept in the system's keyring, and masked in all that is stored, shown or exported."
    dialog = Dialog(parent, f"Set the secret {name}", "Keep", field("Value", box, advice))
    if await dialog.ask(lambda: desk.api.set_secret(name, box.text())):
        desk.succeeded.emit(f"The secret {name} is in the keyring")
