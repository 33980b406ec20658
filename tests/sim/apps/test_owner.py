import pytest

from farmdesk.conditions import Conditions
from farmdesk.sim.state import new_state


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_account_has_the_name_of_the_phones_owner(language):
    apps = new_state(5, Conditions(language=language))["apps"]
    name = apps["contacts"]["owner"]["name"]
    accounts = apps["mail"]["account"], apps["chat"]["profile"], apps["social"]["profile"], apps["trains"]
    assert {apps["shop"]["owner"], *(account["name"] for account in accounts)} == {name}
    assert name not in [person["name"] for person in apps["contacts"]["people"]]
