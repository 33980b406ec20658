import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from farmdesk.sim import Simulator
from farmdesk.sim.shell import files, run_shell
from farmdesk.sim.shell.interpreter import COMMANDS


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("echo a   b", "a b\n"),
        ("""echo 'a  $b' "c \\" \\d" e\\ f""", 'a  $b c " \\d e f\n'),
        ("echo a$a '' b${HOME}c $ $EXTERNAL_STORAGE", "a  bc $ /sdcard\n"),
        ("echo a#b # comment\necho ';' '|'", "a#b\n; |\n"),
        ("echo a\\\nb &&\n echo c;", "ab\nc\n"),
        ("echo a && echo b || echo c", "a\nb\n"),
        ("echo a | grep b && echo c || echo d", "d\n"),
        ("""nope 2>/dev/null; echo $? "$?" '$?'; echo $?""", "127 127 $?\n0\n"),
        ("! echo a | grep -q b; echo $?", "0\n"),
        ("nope 2>&1 | grep -c 'not found'", "1\n"),
        ("nope >/dev/null 2>&1; nope &>/dev/null; echo -n x", "x"),
        ("echo a >/sdcard/f; echo b >>/storage/emulated/0/f; cat </sdcard/f", "a\nb\n"),
        ("echo a >/sdcard/f; >/sdcard/f; cat /sdcard/f", ""),
        ("echo a >/sdcard/a.txt; echo b >/sdcard/b.png; rm /sdcard/*.png; echo /sdcard/*.* '*'", "/sdcard/a.txt *\n"),
        ("echo a >/sdcard/d/a; rm -r /sdcard/d; rm -f /sdcard/d/a; echo /sdcard/d/*", "/sdcard/d/*\n"),
        ("echo 'a|b\nc\nB' | grep -i 'c\\|^b'", "c\nB\n"),
        ("echo 'a|b\na' | grep 'a|b'", "a|b\n"),
        ("echo 'x12 y3\nz' | grep -oE '[[:digit:]]+'", "12\n3\n"),
        ("echo 'a.\nab\nac' | grep -vF -m1 a.", "ab\n"),
    ],
)
def test_a_line_is_read_as_a_posix_shell_reads_it(sh, command, output):
    assert sh(command) == output


@given(st.text(st.characters(codec="utf-8")))
def test_quoted_text_comes_back_unchanged(text):
    assert run_shell(Simulator(), f"echo -n {shlex.quote(text)}").stdout.decode() == text


@pytest.mark.parametrize("command", ["ls", "sh -c 'echo a'", "/bin/echo a", "python3"])
def test_any_other_command_exits_127(sim, command):
    result = run_shell(sim, command)
    assert (result.status, result.stdout) == (127, b"")
    assert result.stderr.decode() == f"/system/bin/sh: {command.split()[0]}: inaccessible or not found\n"


@pytest.mark.parametrize(
    "rest", ["echo 'a", "echo a |", "&& echo", "echo >", "echo $(echo)", 'echo "`echo`"', "echo &"]
)
def test_a_line_with_a_syntax_error_runs_none_of_its_commands(sim, rest):
    before = sim.snapshot()
    result = run_shell(sim, f"svc wifi disable; {rest}")
    assert result.status == 1
    assert result.stderr.startswith(b"/system/bin/sh: ")
    assert sim.snapshot() is before


def test_the_hosts_files_are_out_of_reach(sim, tmp_path):
    kept = tmp_path / "kept"
    kept.write_text("private")
    for command in (f"cat {kept}", f"rm {kept}", f"echo a > /sdcard/..{kept}", f"screencap {kept}"):
        result = run_shell(sim, command)
        assert (result.status, result.stdout) == (1, b"")
    assert kept.read_text() == "private"


def test_files_belong_to_one_simulator_and_not_to_its_state(sim, sh):
    before = sim.state()
    sh("echo a > /sdcard/f")
    assert sim.state() == before
    assert run_shell(sim.fork(), "cat /sdcard/f").stderr == b"cat: /sdcard/f: No such file or directory\n"


def test_storage_is_bounded(sim, sh, monkeypatch):
    monkeypatch.setattr(files, "CAPACITY_BYTES", 5)
    sh("echo abc > /sdcard/a")
    assert b"No space left on device" in run_shell(sim, "echo abc > /sdcard/b").stderr


WORDS = """
    ; | && > >> 2>&1 < ' " \\ $? * [ -p -n -a -c -m -e -E --user 0 1 -1 99999999999 nan 1x1 /sdcard /sdcard/a ''
    tap swipe text keyevent size start broadcast ADB_INPUT_B64 --es msg get put delete list global system packages
    wifi_on screen_off_timeout screen_brightness dump clear com.android.settings window query-activities
    -d -t -T -v install uninstall user-rotation lock motionevent DOWN UP SurfaceFlinger display A=1
""".split()  # noqa: SIM905


@settings(max_examples=400)
@given(st.sampled_from(sorted(COMMANDS)), st.lists(st.sampled_from(WORDS), max_size=6))
def test_bad_arguments_give_an_exit_status_and_leave_a_working_phone(name, words):
    sim = Simulator(size=(108, 240))
    assert 0 <= run_shell(sim, " ".join([name, *words])).status <= 255
    assert sim.elements()
