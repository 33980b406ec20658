import pytest

from farmdesk.errors import PhoneFault
from farmdesk.phones.outfit import Outfit, read_outfit
from farmdesk.sim.shell.command import Result
from farmdesk.sim.shell.interpreter import COMMANDS


@pytest.mark.parametrize(
    ("wanted", "fits"),
    [("zh", True), ("zh-CN", True), ("ZH_hans", True), ("zh-TW", False), ("cn", False), ("en", False)],
)
def test_a_language_fits_if_all_its_parts_do(wanted, fits):
    assert Outfit(frozenset(), "zh-Hans-CN").speaks(wanted) is fits


async def test_the_chosen_language_counts_before_the_factorys(phone, faults):
    faults.locale = "de-DE"
    assert (await read_outfit(phone)).locale == "de-DE"


async def test_a_phone_that_lists_no_packages_is_at_fault_and_not_bare(phone, monkeypatch):
    monkeypatch.setitem(COMMANDS, "pm", lambda call: Result(stderr=b"Can't find service: package\n", status=20))
    with pytest.raises(PhoneFault, match=r"lists no packages \(Can't find service"):
        await read_outfit(phone)
