import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from farmdesk.tasks import parts
from farmdesk.tasks.files import dump_tasks
from farmdesk.tasks.importers import parse_files
from farmdesk.tasks.model import Task

AWKWARD = ["null", "~", "True", "off", "0042", "12", "-0.0", "1e+20", "1.10", "<<", "=", "- a", "a: b", "#", "*a", "!"]
text = st.one_of(
    st.sampled_from([*AWKWARD, "", " a ", "---", "%TAG", "a\r\nb", "\x85\u2028\ufeff\0", "😀", "x " * 200]),
    st.text(max_size=8).filter(lambda each: "{{" not in each),
)
words = text.map(lambda each: each if each.strip() else "word")
scalars = st.one_of(text, st.booleans(), st.integers(), st.floats(allow_nan=False, allow_infinity=False))
values = st.recursive(
    scalars, lambda inner: st.lists(st.none() | inner, max_size=2) | st.dictionaries(text, inner), max_leaves=3
)
objects = st.dictionaries(text, st.none() | values, max_size=2)
budgets = st.integers(1, 1000)
WRITTEN = {}


def some(strategy, at_least=0):
    return st.lists(strategy, min_size=at_least, max_size=2)


def anchored(strategy):
    """A `no_element` needs an element beside it."""
    return some(strategy).map(lambda each: each + [{"element": "Title"}] * any("no_element" in one for one in each))


def part(model, required, **optional):
    WRITTEN.setdefault(model, set()).update(required, optional)
    return st.fixed_dictionaries(required, optional=optional)


def kinds(model, shared=None, **each):
    return st.one_of(part(model, {kind: value}, **(shared or {})) for kind, value in each.items())


selectors = kinds(
    parts.Selector, {"checked": st.booleans(), "nth": budgets}, text=text, id=text, role=text, detail=text, has=words
)
moves = part(parts.Move, {"tap": selectors, "turn": st.sampled_from(["on", "off"])}) | kinds(
    parts.Move,
    tap=selectors,
    long_press=selectors,
    see=selectors,
    type=text,
    press=st.just("back"),
    open_app=words,
    action=st.fixed_dictionaries({"type": st.just("tap"), "x": budgets, "y": budgets}),
)
moves |= part(parts.Move, {"do": some(moves, 1)}, for_each=st.just("who"))
exact_checks = st.one_of(
    kinds(parts.Check, shell=words, element=selectors, no_element=selectors, key_text=some(words, 1)),
    *(
        part(parts.Check, {"state": words, matcher: values}, for_each=st.just("who"))
        for matcher in parts.Check.MATCHERS
    ),
)
checks = exact_checks | kinds(parts.Check, judge=words)
own_checks = st.one_of(
    checks,
    part(parts.Check, {"declines": st.just(["ask", "abort"])}),
    part(parts.Check, {"answer": values}, label=words, type=st.just("date"), repeat=st.just("set")),
    part(parts.Check, {"answer": values, "options": some(words)}),
)
scripts = kinds(
    parts.LifecycleStep,
    {"timeout_s": st.floats(0, 3600, exclude_min=True)},
    shell=words,
    launch=words,
    state=st.dictionaries(words, values, max_size=2),
    actions=some(moves),
    wait_for=words,
)
steps = scripts | part(
    parts.LifecycleStep, {"agent": words}, checks=anchored(checks), solution=some(moves), max_steps=budgets
)
parameters = kinds(parts.Parameter, secret=st.just("pin")) | kinds(
    parts.Parameter,
    {"where": objects, "not_in": words, "key": words, "unique": st.booleans(), "field": words, "must": objects},
    choices=some(values, 1),
    range=st.just([-3, 4]),
    state=words,
    calc=words.filter(lambda each: len(each) <= 500),
)
parameters |= st.one_of(
    part(parts.Parameter, {"state": words, end: words}, rank=budgets, take=st.just("sum"), format=st.just("money"))
    for end in ("least", "most")
)
LISTS_OF_WORDS = (
    "wordings",
    "tags",
    "apps",
    "accounts",
    "expected_changes",
    "via_screens",
    "rubrics",
    "key_components",
)
tasks = part(
    Task,
    {
        "id": words.filter(lambda each: len(each) <= 200),
        "instruction": words,
        "parameters": st.fixed_dictionaries({"who": parameters}, optional={"true": parameters, "null": parameters}),
    },
    **dict.fromkeys(LISTS_OF_WORDS, some(words)),
    difficulty=st.sampled_from(["L1", "L4"]),
    max_steps=budgets,
    risk=some(st.sampled_from(["payment", "deletion"])),
    needs=part(parts.Needs, {}, packages=some(words), locale=st.sampled_from(["no", "en-GB"]), tags=some(words)),
    start_seed=st.integers(0),
    translations=st.fixed_dictionaries({"zh": some(words, 1)}),
    conditions=st.just({"language": "zh", "screen": "720x1280", "mess": ["adverts"]}),
    setup=some(steps),
    checks=some(own_checks),
    goal_screen=words,
    solution=some(moves),
    teardown=some(steps),
    recovery=some(scripts),
    clean=anchored(exact_checks),
    subtasks=some(
        part(parts.Subtask, {"app": words, "instruction": words}, uses_memory=st.booleans(), remembers=words)
    ),
    extra=objects,
).map(Task.model_validate)


def test_the_generated_tasks_reach_every_field():
    assert {model: set(model.model_fields) for model in WRITTEN} == WRITTEN


@settings(max_examples=100, suppress_health_check=[HealthCheck.too_slow])
@given(tasks)
def test_export_then_import_loses_nothing_of_any_task(task):
    files = {"out.yaml": dump_tasks([task]), "out.json": json.dumps(task.to_json())}
    for name, content in files.items():
        [again] = parse_files({name: content.encode()}).tasks
        # As JSON, because to Python 1, 1.0 and true are equal, and the order of keys does not count.
        assert json.dumps(again.model_dump()) == json.dumps(task.model_dump())
