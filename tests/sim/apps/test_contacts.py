import pytest

from farmdesk.sim import Simulator
from tests.sim.driver import find, tap, texts, where, write


@pytest.mark.parametrize("name", ["王子涵", "李明", "妈", "王 子涵", "Maya de la Cruz", "Cher", "Bob 王"])
def test_saving_the_form_untouched_keeps_the_name(name):
    sim = Simulator(language="zh")
    sim.patch({"apps.contacts.people": [{"name": name}]})
    tap(sim, "通讯录", "person", "edit", "save")
    assert (where(sim), texts(sim, "title")) == ("contacts/person", [name])


def test_a_chinese_name_has_its_family_name_first():
    sim = Simulator(language="zh")
    sim.patch({"apps.contacts.people": [{"name": "王子涵"}]})
    tap(sim, "通讯录", "person", "edit")
    assert (find(sim, "last_name").text, find(sim, "first_name").text) == ("王", "子涵")


def test_a_day_that_never_was_is_no_birthday():
    sim = Simulator()
    sim.patch({"apps.contacts.people": [{"name": "Ann"}]})
    tap(sim, "Contacts", "person", "edit", "birthday")
    write(sim, "1990-02-30")
    tap(sim, "save")
    assert (where(sim), texts(sim, "toast")) == ("contacts/edit", ["Write the birthday like 1990-03-25"])


def test_a_state_from_before_birthdays_opens_on_its_form_and_saves():
    sim = Simulator()
    tap(sim, "Contacts", "person", "edit")
    old = sim.state()
    del old["apps"]["contacts"]["labels"]
    for record in (*old["apps"]["contacts"]["people"], old["os"]["session"]["stacks"]["contacts"][-1]["form"]):
        for name in ("address", "birthday", "note", "labels"):
            record.pop(name, None)
    sim.restore(old)
    tap(sim, "save")
    assert where(sim) == "contacts/person"
