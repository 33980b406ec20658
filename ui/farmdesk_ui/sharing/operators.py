"""Who may attach to the workspace, and who is attached."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from farmdesk.service.access import Role
from farmdesk.service.sharing.api import OperatorView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.dialogs import Dialog, confirm, field
from farmdesk_ui.widgets.layout import STRETCH, Card, row
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Text, count, heading, when

_ROLES: dict[Role, str] = {
    "operator": "Operator: everything but managing operators",
    "labeller": "Labeller: watches and labels",
    "admin": "Admin: also invites and revokes operators",
}
_LOOK_EVERY_S = 2


class OperatorsCard(Card):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._operators: dict[str, OperatorView] = {}
        self.rows = RowList("Operators")
        self.rows.picked.connect(self._offer)
        self._for_one = [
            Button("Change role", "account-cog-outline", desk.action(self._change_role, "admin")),
            Button("New token", "key-outline", desk.action(self._renew, "admin"), tip="For one that was lost"),
            Button("Revoke", "account-cancel-outline", desk.action(self._revoke, "admin"), look="bad"),
        ]
        invite = Button("Invite", "account-plus-outline", desk.action(self._invite, "admin"), look="primary")
        advice = "Run farmdesk serve on this workspace's machine, and then invite each operator."
        self._body = OrEmpty(self.rows, "account-multiple-outline", "Nobody is invited", advice)
        super().__init__(row(heading("Operators"), STRETCH, invite), self._body, row(*self._for_one, STRETCH))
        self._refresher = Refresher(desk, self, self._load, every_s=_LOOK_EVERY_S)

    async def _load(self) -> None:
        self._operators = {each.name: each for each in await self._desk.api.list_operators()}
        self.rows.show_rows([_row(each) for each in self._operators.values()], self.rows.key)
        self._body.show_content(bool(self._operators))
        self._offer()

    def _offer(self) -> None:
        for button in self._for_one:
            button.setEnabled(self.rows.key in self._operators)

    @property
    def _chosen(self) -> OperatorView:
        return self._operators[self.rows.key or ""]

    async def _invite(self) -> None:
        name, role, made = QLineEdit(), _RoleChoice("operator"), []

        async def invite() -> None:
            made.append(await self._desk.api.invite_operator(name.text().strip(), role.role))

        fields = field("Name", name, "It goes on their labels and approvals."), field("Role", role)
        if await Dialog(self, "Invite an operator", "Invite", *fields).ask(invite):
            await self._hand_over(name.text().strip(), made[0])

    async def _renew(self) -> None:
        chosen = self._chosen
        if await confirm(self, f"Give {chosen.name} a new token?", "Their last stops working at once.", "New token"):
            await self._hand_over(chosen.name, await self._desk.api.invite_operator(chosen.name, chosen.role, True))

    async def _hand_over(self, name: str, invitation: str) -> None:
        self._refresher.request()
        box = QLineEdit(invitation, readOnly=True, cursorPosition=0)
        words = "Send it as you would a password. They paste it into Attach, under Workspace. It is not shown again."
        parts = [field("Invitation", box, words)]
        if not self._desk.operator.shared:
            parts.append(Text("It works while farmdesk serve runs on this workspace.", "warn", wrap=True))
        dialog = Dialog(self, f"Invitation for {name}", "Copy", *parts, width=480)
        dialog.cancel.setText("Close")
        if await dialog.ask():
            QGuiApplication.clipboard().setText(invitation)
            self._desk.succeeded.emit("Copied the invitation")

    async def _change_role(self) -> None:
        name, role = self._chosen.name, _RoleChoice(self._chosen.role)
        dialog = Dialog(self, f"Role of {name}", "Change", field("Role", role, "It holds at once."))
        await dialog.ask(lambda: self._desk.api.set_operator_role(name, role.role))
        self._refresher.request()

    async def _revoke(self) -> None:
        name = self._chosen.name
        is_me = self._desk.address and name == self._desk.operator.name
        loss = f"{'This desk is' if is_me else 'Their desks are'} cut off at once. The labels that were saved stay."
        if await confirm(self, f"Revoke the token of {name}?", loss, "Revoke"):
            await self._desk.api.revoke_operator(name)
            self._refresher.request()


class _RoleChoice(Choice):
    def __init__(self, role: Role) -> None:
        super().__init__({str(key): caption for key, caption in _ROLES.items()})
        self.choose(role)

    @property
    def role(self) -> Role:
        return list(_ROLES)[self.currentIndex()]


def _row(operator: OperatorView) -> Row:
    about = f"{operator.role.capitalize()} · invited by {operator.invited_by}, {when(operator.invited)}"
    if not operator.desks:
        return Row(operator.name, operator.name, about, ("account-outline", "muted"))
    attached = "Attached" if operator.desks == 1 else f"{count(operator.desks, 'desk')} attached"
    return Row(operator.name, operator.name, about, ("account-check", "good"), attached)
