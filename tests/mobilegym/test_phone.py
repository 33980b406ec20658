"""What a MobileGym does beyond the contract of every phone."""

import asyncio
import sys

import psutil
import pytest

from farmdesk.actions import Action
from farmdesk.agents.baselines import Idle, Reference
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.mobilegym import Browsers, MobileGymPhone, browser, checked_url, tab
from farmdesk.phones.mobilegym import phone as phone_module
from farmdesk.records import Cause, Outcome
from farmdesk.sim import Simulator
from farmdesk.sim.paths import value_at
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.mobilegym.stand_in import ALARMS, WIFI, WIFI_ON, StandIn
from tests.phones.driving import find, touch


def own_browsers():
    """The main process of each browser that this test has started."""
    drivers = [child for child in psutil.Process().children() if "run-driver" in child.cmdline()]
    return [child for driver in drivers for child in driver.children()]


async def texts(phone):
    return [element.text for element in (await phone.observe()).elements]


async def test_elements_have_roles_and_states_and_leave_out_what_cannot_be_seen(phone):
    await phone.act(Action("open_app", app="settings"))
    seen = [
        (each.role, each.text, each.detail, each.checked, each.password) for each in (await phone.observe()).elements
    ]
    assert seen == [
        ("switch", "Wi-Fi", "Home", True, False),
        ("field", "••••", "PIN", None, True),
        ("item", "About", "", None, False),
    ]
    await touch(phone, text="Wi-Fi")
    assert (await find(phone, text="Wi-Fi")).checked is False
    await touch(phone, text="About")
    assert await texts(phone) == ["Version 1"]


async def test_an_action_waits_for_what_it_loads(phone):
    await phone.act(Action("open_app", app="天气"))
    assert await texts(phone) == ["Sunny"]


async def test_typing_with_no_field_and_touching_the_far_corner_are_no_faults(phone):
    before = await texts(phone)
    await phone.act(Action("type", text="lost\b\n"))
    await phone.act(Action("tap", 1000, 1000))
    assert await texts(phone) == before


async def test_the_page_reaches_no_host_but_its_own_unless_that_is_allowed(stand_in, monkeypatch):
    other = StandIn()
    url = f"{stand_in.url}/?forecast={other.url.replace('127.0.0.1', 'localhost')}/forecast"
    try:
        for allowed, asked in (("", []), ("localhost", ["/forecast"])):
            monkeypatch.setenv(browser.HOSTS_VARIABLE, allowed)
            phone = MobileGymPhone(url)
            try:
                await phone.act(Action("open_app", app="weather"))
                while await texts(phone) == ["Loading"]:
                    await asyncio.sleep(0.05)
            finally:
                await phone.close()
            assert other.asked == asked
    finally:
        other.stop()


async def test_phones_share_one_browser_but_no_state_and_the_last_to_close_ends_it(stand_in):
    browsers = Browsers()
    one, other = (MobileGymPhone(f"{stand_in.url}/?phone={number}", browsers) for number in (1, 2))
    try:
        await asyncio.gather(one.state.patch({WIFI: False}), other.make_ready())
        assert len(own_browsers()) == 1
        await one.close()
        await other.state.reset({})
        assert value_at(await other.state.read(), WIFI) is True
    finally:
        await asyncio.gather(one.close(), other.close())
    assert own_browsers() == []


async def test_a_patch_sets_adds_and_removes(phone):
    await phone.state.patch(
        {f"{ALARMS}.a1.hh": 6, f"{ALARMS}.a2": None, f"{ALARMS}.+": {"id": "n", "hh": 8, "on": True}}
    )
    await phone.act(Action("open_app", app="clock"))
    assert (await texts(phone))[3:] == ["6:00", "8:00"]


async def test_a_state_that_it_cannot_take_is_refused(phone):
    refused = {
        "there is no 'wifi'": {"mobilegym.os.settings.wifi": False},
        "starts with mobilegym.apps": {"os.settings.wifi": False},
        "a value like true": {WIFI: "off"},
        "no list": {"mobilegym.apps.clock.+": 1},
        "does not let mobilegym.os.locale be set": {"mobilegym.os.locale": "fr"},
    }
    for words, values in refused.items():
        with pytest.raises(BadInput, match=words):
            await phone.state.patch(values)
    with pytest.raises(BadInput, match="only a MobileGym's state"):
        await phone.state.write(Simulator().state())


async def test_each_episode_starts_afresh_and_is_scored_by_its_state_with_its_side_effects(phone):
    async def verdict(agent, **changes):
        return (await play(phone, instantiate(Task(**WIFI_ON | changes), 0), agent)).verdict

    alarm_off = [{"open_app": "clock"}, {"tap": "7:00"}]
    timer = [{"open_app": "clock"}, {"tap": "Timer"}, {"tap": "7"}]
    careless = await verdict(Reference(), solution=WIFI_ON["solution"] + alarm_off)
    assert (careless.outcome, careless.side_effects) == (Outcome.FAILED, (f"{ALARMS}.a1.on changed",))
    clean = await verdict(Reference(), solution=WIFI_ON["solution"] + timer)
    assert (clean.outcome, clean.side_effects) == (Outcome.PASSED, ())
    assert (await verdict(Idle())).outcome is Outcome.FAILED
    # FarmDesk's simulator has an apps.clock.alarms too, with other fields.
    checks = [{"state": ALARMS, "contains": {"hh": 7, "on": False}}]
    by_record = await verdict(Reference(), checks=checks, solution=alarm_off, expected_changes=[f"{ALARMS}.a1"])
    assert (by_record.outcome, by_record.checks[0].held_at_start) == (Outcome.PASSED, False)


@pytest.mark.parametrize("last", [Action("complete"), Action("open_app", app="weather")], ids=str)
async def test_a_lost_server_leaves_the_episode_unscored_and_the_next_one_plays(phone, stand_in, last):
    instance = instantiate(Task(**WIFI_ON), 0)
    async with Episode(phone, instance) as episode:
        stand_in.stop()
        await episode.step(last)
        assert episode.done
        verdict = (await episode.finish()).verdict
    assert (verdict.outcome, verdict.cause, verdict.reward) == (Outcome.UNSCORED, Cause.PHONE, None)
    assert "server" in verdict.reason
    stand_in.start()
    assert (await play(phone, instance, Reference())).verdict.outcome is Outcome.PASSED


async def test_a_lost_browser_is_a_fault_even_if_another_caller_met_it_first(phone):
    await phone.make_ready()
    [process] = own_browsers()
    process.kill()
    with pytest.raises(PhoneFault, match="its browser failed"):
        await phone.observe()
    assert "Clock" in await texts(phone)
    with pytest.raises(PhoneFault, match="lost its page during the episode"):
        await phone.confirm_unbroken()
    await phone.make_ready()
    await phone.confirm_unbroken()


async def test_a_frozen_browser_is_given_up(phone, monkeypatch):
    await phone.make_ready()
    [process] = own_browsers()
    process.suspend()
    monkeypatch.setattr(phone_module, "CALL_TIMEOUT_S", 1)
    try:
        async with asyncio.timeout(4):
            with pytest.raises(PhoneFault, match="took over 1 s reading the screen"):
                await phone.observe()
    finally:
        process.kill()
    monkeypatch.setattr(phone_module, "CALL_TIMEOUT_S", 30)
    assert "Clock" in await texts(phone)


async def test_what_is_no_mobilegym_says_so(stand_in, monkeypatch):
    monkeypatch.setattr(tab, "START_S", 0.2)
    for path, words in (("/other", "shows no MobileGym"), ("/none", "HTTP status 404")):
        phone = MobileGymPhone(stand_in.url + path)
        with pytest.raises(PhoneFault, match=words):
            await phone.observe()
        await phone.close()
    assert own_browsers() == []


async def test_a_missing_extra_or_browser_names_its_remedy(phone, monkeypatch, tmp_path):
    async def complaint():
        with pytest.raises(PhoneFault) as fault:
            await phone.observe()
        return str(fault.value)

    monkeypatch.setenv(browser.PATH_VARIABLE, "false")
    assert "did not start" in await complaint()
    monkeypatch.setenv(browser.PATH_VARIABLE, str(tmp_path / "none"))
    assert "which is no program" in await complaint()
    monkeypatch.delenv(browser.PATH_VARIABLE)
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.setattr(browser, "PROGRAMS", ())
    assert "playwright install chromium" in await complaint()
    monkeypatch.setenv(browser.HOSTS_VARIABLE, "http://cdn")
    assert "which is no host" in await complaint()
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    assert '".[mobilegym]"' in await complaint()


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("HTTP://LocalHost:4173/", "http://localhost:4173"),
        ("http://[::1]:4173?phone=2", "http://[::1]:4173/?phone=2"),
        ("https://gym.example/sim/#home", "https://gym.example/sim/"),
    ],
)
def test_a_url_has_one_spelling(text, url):
    assert checked_url(text) == checked_url(url) == url


@pytest.mark.parametrize(
    "text", ["file:///a", "http://", "http://a:0", "http://a:99999", "http://[", "http://a/b,c", "http://me:pw@a"]
)
def test_a_url_that_cannot_be_an_id_is_refused(text):
    with pytest.raises(BadInput, match="MobileGym's URL"):
        checked_url(text)
