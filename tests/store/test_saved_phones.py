import shlex

import pytest

from farmdesk.store import saved_phones
from farmdesk.store.phone_secrets import ready_command
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.tables import SavedPhone
from farmdesk.store.workspace_store import open_workspace


@pytest.mark.parametrize("written", ["k={{secret}}", "'k={{secret}}'", '"k={{secret}}"', "k='{{secret}}'"])
@pytest.mark.parametrize("secret", ["plain", "a'b\"c $HOME; `x` \\ {{secret}}"])
def test_the_secret_reaches_the_shell_exactly_within_any_quotes(monkeypatch, written, secret):
    monkeypatch.setenv("KEY", secret)
    phone = SavedPhone(id="a:1", kind="adb", on_connect=f'login "it\'s" {written} end', secret_env="KEY")
    assert shlex.split(ready_command(phone)) == ["login", "it's", f"k={secret}", "end"]


def test_a_history_keeps_only_its_newest_events(workspace, monkeypatch):
    monkeypatch.setattr(saved_phones, "HISTORY_LENGTH", 3)
    saved = SavedPhones(open_workspace(workspace))
    saved.note("other", "lost", "")
    for number in range(5):
        saved.note("a:1", "lost", str(number))
    assert [note.detail for note in saved.history("a:1")] == ["4", "3", "2"]
    assert len(saved.history("other")) == 1


def test_a_phone_opens_with_what_another_process_remembered_of_it(workspace):
    saved = SavedPhones(open_workspace(workspace))
    assert saved.open_adb("a:1").identity is None
    assert saved.all() is saved.all()
    SavedPhones(open_workspace(workspace)).update({"a:1": {"identity": "X1", "display_id": 2, "attach_state": True}})
    phone = saved.open_adb("a:1")
    assert (phone.identity, phone.display_id, phone.state is not None) == ("X1", 2, True)
