"""The desk's life: its event loop, the link to its service and the window, opened and closed in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from subprocess import Popen

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from farmdesk.children import on_stop_signals
from farmdesk.errors import FarmDeskError
from farmdesk.logs import log_folder, logging_to
from farmdesk.service.link import linked
from farmdesk.service.sharing.invitations import Invitation
from farmdesk.service.sharing.ways import LocalWay, way_to
from farmdesk.workspace import Workspace
from farmdesk_ui.ahead import build_ahead
from farmdesk_ui.collecting import collecting_here
from farmdesk_ui.desk import Desk
from farmdesk_ui.late import import_late
from farmdesk_ui.mishaps import catching
from farmdesk_ui.sharing.attach import attach
from farmdesk_ui.sharing.attachments import TOKEN_VARIABLE, Attachment, Attachments
from farmdesk_ui.window import Move, Window

_NO_KEYRING = (
    "This computer's keyring cannot be used, so the token is forgotten when the desk closes; "
    f"keep the invitation to paste it again, or set {TOKEN_VARIABLE} to it"
)


def run(
    app: QApplication, workspace: Workspace, attachments: Attachments, way: str, service: Popen[bytes] | None
) -> None:
    async def until_stopped() -> None:
        task = asyncio.current_task()
        assert task
        on_stop_signals(task.cancel)
        with suppress(asyncio.CancelledError):
            await until_closed(workspace, attachments, way, service)

    log = log_folder(workspace) / "desk.log"
    with logging_to(log), collecting_here(), asyncio.Runner(loop_factory=lambda: QEventLoop(app)) as runner:
        runner.run(until_stopped())


@asynccontextmanager
async def open_desk(
    workspace: Workspace,
    service: Popen[bytes] | None = None,
    invitation: Invitation | None = None,
    attachments: Attachments | None = None,
) -> AsyncIterator[Window]:
    """With an `invitation`, `workspace` only keeps the desk's settings.

    The window's work ends before the link does, so closing reports no errors. Runs carry on.
    """
    await import_late("farmdesk_ui.wall.page")
    attachments = attachments or Attachments(workspace)
    async with linked(partial(way_to, invitation) if invitation else LocalWay(workspace, service)) as link:
        settings = workspace.root / "desk.ini"
        if invitation:
            settings = attachments.settings_file(Attachment.of(invitation.address, link.greeting))
        desk = Desk(link, QSettings(str(settings), QSettings.Format.IniFormat), attachments, invitation)
        desk.spawn(link.keep(desk.changed.emit, lambda: desk.linked.emit(not link.trouble)))
        desk.spawn(desk.video.run())
        window = Window(desk)
        window.show()
        try:
            yield window
        finally:
            window.save_layout()
            window.hide()
            await desk.close()
            window.deleteLater()


async def until_closed(
    workspace: Workspace, attachments: Attachments, way: str = "", service: Popen[bytes] | None = None
) -> None:
    """One window after another, as the desk moves. Where attaching fails, it opens its own workspace and says why."""
    move: Move | None = Move(None)
    trouble = ""
    if way:
        try:
            move = Move(await asyncio.to_thread(attachments.invitation_for, way, attachments.from_environment))
        except FarmDeskError as error:
            trouble = str(error)
    while move:
        async with AsyncExitStack() as stack:
            try:
                window = await stack.enter_async_context(open_desk(workspace, service, move.invitation, attachments))
            except FarmDeskError as error:
                if not move.invitation:
                    raise
                way, trouble, move = str(move.invitation.address), str(error), Move(None)
                continue
            stack.enter_context(catching(window.desk.failed.emit))
            window.desk.spawn(build_ahead(window))
            if trouble:
                window.desk.spawn(attach(window.desk, window, way, trouble))
            else:
                window.desk.spawn(_note_arrival(window.desk))
            await window.closing.wait()
            move, service, trouble = window.destination, None, ""


async def _note_arrival(desk: Desk) -> None:
    if not (desk.attachment and desk.invitation):
        desk.attachments.leave()
    elif not await asyncio.to_thread(desk.attachments.enter, desk.attachment, desk.invitation.token):
        desk.failed.emit(_NO_KEYRING)
