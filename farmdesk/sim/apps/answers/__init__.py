"""Answer Sheet. A task that asks something puts its questions here, and its checks read what was submitted."""

from farmdesk.sim.apps.answers import views
from farmdesk.sim.navigation import BACK, App, Context, Edge, View

_MOST_LINES = 12


def _form(context: Context) -> dict[str, str]:
    questions = context.data["questions"]
    return {
        views.key(each["id"], line): given for each in questions for line, given in enumerate(each["given"] or [""])
    }


def _choose(context: Context) -> None:
    name, _, option = context.value.partition("=")
    context.fill(**{views.key(name, 0): option})


def _add_line(context: Context) -> None:
    context.focus = views.key(context.value, len(views.keys_of(context, context.value)))
    context.fill(**{context.focus: ""})


def _submit(context: Context) -> None:
    for question in context.data["questions"]:
        lines = (context.form[key].strip() for key in views.keys_of(context, question["id"]))
        context.set(f"questions.{question['id']}.given", [line for line in lines if line])


APP = App(
    name="answers",
    label="Answer Sheet",
    package="com.example.answersheet",
    icon="clipboard-check-outline",
    colour="#a8541b",
    hue=26,
    seed=lambda *_: {"questions": []},
    records={"questions": {"label": "", "kind": "text", "options": [], "repeats": False, "given": []}},
    ignored=("questions",),
    example={
        "apps.answers.questions": [
            {"id": "q1", "label": "1", "kind": "number"},
            {"id": "q2", "label": "2", "repeats": True},
            {"id": "q3", "label": "3", "options": ["A", "B"]},
        ]
    },
    views={"sheet": View(views.sheet, form=_form), "submitted": View(views.submitted)},
    edges=(
        Edge("sheet", "option", update=_choose),
        Edge("sheet", "add_line", guard=lambda c: len(views.keys_of(c, c.value)) < _MOST_LINES, update=_add_line),
        Edge("sheet", "submit", "submitted", guard=lambda c: any(map(str.strip, c.form.values())), update=_submit),
        Edge("submitted", "change", BACK),
    ),
)
