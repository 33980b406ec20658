"""The expected bytes are those that scrcpy's own test_control_msg_serialize.c expects of its client."""

import pytest

from farmdesk.phones.scrcpy import messages
from farmdesk.phones.scrcpy.control import KEYCODES
from farmdesk.phones.scrcpy.messages import Position

HELLO = b"hello, world!".hex()


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (messages.key(messages.UP, KEYCODES["ENTER"], repeat=5, meta=0x41), "00 01 00000042 00000005 00000041"),
        (messages.text("hello, world!"), f"01 0000000d {HELLO}"),
        (messages.text("a" * 300), "01 0000012c" + "61" * 300),
        (
            messages.touch(messages.DOWN, Position(100, 200, 1080, 1920), 0x1234567887654321, 1, 1),
            "02 00 1234567887654321 00000064 000000c8 0438 0780 ffff 00000001 00000001",
        ),
        (
            messages.scroll(Position(260, 1026, 1080, 1920), 16, -16, buttons=1),
            "03 00000104 00000402 0438 0780 7fff 8000 00000001",
        ),
        (messages.get_clipboard(messages.COPY_KEY), "08 01"),
        (
            messages.set_clipboard(0x0102030405060708, "hello, world!", paste=True),
            f"09 0102030405060708 01 0000000d {HELLO}",
        ),
        (messages.ROTATE, "0b"),
        (messages.RESET_VIDEO, "11"),
    ],
    ids=["key", "text", "long text", "touch", "scroll", "get clipboard", "set clipboard", "rotate", "reset video"],
)
def test_a_message_has_scrcpys_own_bytes(message, expected):
    assert message == bytes.fromhex(expected)


def test_the_longest_clipboard_fills_scrcpys_largest_message():
    message = messages.set_clipboard(0x0102030405060708, "a" * messages.MAX_CLIPBOARD_BYTES, paste=True)
    assert (len(message), message[:15]) == (1 << 18, bytes.fromhex("09 0102030405060708 01 0003fff2 61"))


def test_a_finger_lifts_with_no_pressure_and_no_button():
    expected = "02 01 fffffffffffffffe 00000001 00000002 0003 0004 0000 00000000 00000000"
    assert messages.touch(messages.UP, Position(1, 2, 3, 4)) == bytes.fromhex(expected)


def test_a_length_counts_bytes_and_not_characters():
    assert messages.set_clipboard(0, "é🙂", paste=False)[9:] == bytes.fromhex("00 00000006 c3a9 f09f9982")


def test_keys_have_androids_codes():
    codes = {"BACK": 4, "9": 16, "POWER": 26, "Z": 54, "DEL": 67, "FORWARD_DEL": 112, "PASTE": 279}
    assert codes.items() <= KEYCODES.items()
