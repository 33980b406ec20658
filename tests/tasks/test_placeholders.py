import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.tasks.placeholders import fill_shell, unquotable, with_placeholders


@pytest.mark.parametrize(
    "command",
    [
        'echo "$(echo "{{v}}")"',
        "echo `echo {{v}}`",
        "cat <<EOF\n{{v}}\nEOF",
        "echo ${{v}}",
        "echo ${x:-{{v}}}",
        "echo \\{{v}}",
        "echo a # {{v}}",
        "echo 'a' \"{{v}}",
        "echo $'\\' {{v}}'",
        "(( {{v}} ))",
    ],
)
def test_a_parameter_is_refused_wherever_quotes_would_not_keep_it_text(command):
    assert unquotable(command)


@pytest.mark.parametrize("command", ["printf %s {{v}}", "printf %s ''{{v}}\"\"", 'v={{v}}; printf %s "$(:)$v"'])
@given(value=st.lists(st.sampled_from([*"'\"\\ \n$#;`a", "$(echo ran)"])).map("".join))
def test_any_value_reaches_a_real_shell_as_text(command, value):
    assert unquotable(command) is None
    assert subprocess.run(["sh", "-c", fill_shell(command, {"v": value})], capture_output=True).stdout.decode() == value


def test_drawn_values_become_placeholders_only_as_words_of_their_own():
    values = {"person": {"name": "Al", "starred": True}, "n": 7}
    seen = {"text": "Al, Alice and 7 of 77", "hour": 7, "on": True}
    general = {"text": "{{person.name}}, Alice and {{n}} of 77", "hour": "{{n}}", "on": True}
    assert with_placeholders(seen, values) == general
