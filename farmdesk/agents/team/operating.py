"""The Operator: in the team's own form, or in the dialect of a model that was trained to drive phones."""

from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.agents.team.member import Log, Member
from farmdesk.agents.team.perception import Percept
from farmdesk.agents.team.prompts import sections
from farmdesk.agents.team.replies import MANAGERS_OWN, Choice, Move
from farmdesk.models.chat import Reply
from farmdesk.models.dialects.conversation import Conversation


def calls_shortcuts(operator: Member) -> bool:
    """No other dialect has a word for one."""
    return operator.chat.endpoint.dialect == "generic"


async def choose(operator: Member, facts: str, percept: Percept, log: Log) -> Move:
    if calls_shortcuts(operator):
        facts = f"{facts}\n\n{sections(screen=str(percept))}"
        return await operator.ask_for(Choice, lambda read: read.move(percept.elements), facts, [percept.screen], log)
    view = await operator.view(percept.screen)
    conversation = Conversation(operator.dialect, facts, operator.chat.endpoint.prompt, 0)

    def read(text: str, reply: Reply) -> Move:
        reading = operator.dialect.read(text, view, reply.tool_calls)
        # Such a model ends the task where it has only reached the subgoal.
        actions = [each for each in reading.actions if each.type not in MANAGERS_OWN] or [Action("noop")]
        return Move(reading.thought, "", actions, confirm=reading.confirm)

    return await operator.insist(lambda complaint: conversation.messages(replace(view, notice=complaint)), read, log)
