import pytest

from farmdesk.errors import BadInput
from farmdesk.service.fleet.addresses import is_address, parse_addresses


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("10.0.0.1", "10.0.0.1:5555"),
        ("10.0.0.9-11:7000", "10.0.0.9:7000 10.0.0.10:7000 10.0.0.11:7000"),
        ("cloud-1.example:5555-5556, [::1]:05555", "cloud-1.example:5555 cloud-1.example:5556 [::1]:5555"),
        ("10.0.0.1-2:1-2", "10.0.0.1:1 10.0.0.1:2 10.0.0.2:1 10.0.0.2:2"),
        ("\ufeffa:1\r\n\r\n# rack 2\r\nadb connect b:2  # spare\n$ adb.exe connect c:3;a:1", "a:1 b:2 c:3"),
        ('"a:1",\t"b:2"\uff0cc:3 // new', "a:1 b:2 c:3"),
    ],
)
def test_lists_are_read_as_people_paste_them(text, addresses):
    assert parse_addresses(text) == addresses.split()


@pytest.mark.parametrize(
    "entry",
    ["phone", "a:0", "a:65536", "a:9-8", "10.0.0.9-8:1", "10.0.0.250-256:1", "10.0.300.1:1", "10.0.1:5555", "a:"],
)
def test_one_malformed_entry_refuses_the_list_and_is_named(entry):
    with pytest.raises(BadInput, match=f"'{entry}' is not a phone's address"):
        parse_addresses(f"a:1 {entry}")


def test_a_list_is_neither_empty_nor_endless():
    with pytest.raises(BadInput, match="No address"):
        parse_addresses("# none\n")
    with pytest.raises(BadInput, match="over 1024"):
        parse_addresses("10.0.0.0-255:1-65535")


def test_usb_phones_and_emulators_have_no_address():
    serials = ["R58M123", "emulator-5554", "adb-R58M-x._adb-tls-connect._tcp", "10.0.0.1:5555"]
    assert [is_address(serial) for serial in serials] == [False, False, False, True]
