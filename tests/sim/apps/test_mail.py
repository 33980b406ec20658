from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where, write


def opened(**mail):
    """A phone whose newest mail is that one."""
    sim = Simulator(3)
    newest = {"id": "x", "sender": "Ada", "address": "ada@example.com", "subject": "Plans"}
    sim.patch({"apps.mail.mails.+": newest | {"time": sim.snapshot()["os"]["time"]} | mail})
    sim.step({"type": "open_app", "app": "mail"})
    return sim


def data(sim):
    return sim.snapshot()["apps"]["mail"]


def test_mail_needs_a_real_address():
    sim = opened()
    before = data(sim)["mails"]
    tap(sim, "compose", "send")
    assert texts(sim, "toast") == ["Add at least one recipient"]
    write(sim, "nobody\n\nHello")
    tap(sim, "send")
    assert texts(sim, "toast") == ["“nobody” is not an email address"]
    assert data(sim)["mails"] is before


def test_a_saved_draft_is_sent_once_and_signed():
    sim = opened()
    sim.patch({"apps.mail.signature": "Bye"})
    tap(sim, "compose")
    write(sim, "A@example.com, b@example.com\n\nHello")
    tap(sim, "save", "menu", "Drafts", "mail", "send")
    [sent] = [mail for mail in data(sim)["mails"] if mail["subject"] == "Hello"]
    assert (sent["folder"], sent["to"], sent["signature"]) == ("sent", ["a@example.com", "b@example.com"], "Bye")


def test_a_forward_keeps_the_attachments():
    sim = opened(attachments=["Map.pdf"])
    tap(sim, "mail", "forward")
    write(sim, "b@example.com")
    tap(sim, "send")
    sent = data(sim)["mails"][-1]
    assert (sent["subject"], sent["attachments"], sent["original"]) == ("Fwd: Plans", ["Map.pdf"], "x")


def test_a_file_is_attached_from_files():
    sim = opened()
    tap(sim, "compose", "attach")
    name = texts(sim, "file")[0]
    tap(sim, "file")
    assert texts(sim, "detach") == [name]
    assert name in [file["name"] for file in sim.snapshot()["apps"]["files"]["files"]]


def test_deleting_for_good_takes_the_trash_and_a_confirmation():
    sim = opened()
    tap(sim, "mail", "delete", "menu", "Trash", "mail", "delete")
    assert where(sim) == "mail/erase"
    tap(sim, "enter")
    assert where(sim) == "mail/folder"
    assert "x" not in [mail["id"] for mail in data(sim)["mails"]]


def test_deleting_a_label_keeps_its_mail():
    sim = opened(labels=["Work", "Bills"])
    tap(sim, "settings", "labels", "delete", "enter")
    assert data(sim)["mails"][-1]["labels"] == ["Bills"]


def test_search_filters_narrow_one_another():
    sim = opened(body="zebra crossing", starred=True)
    tap(sim, "search")
    write(sim, "ada zebra")
    tap(sim, "Starred")
    assert texts(sim, "mail") == ["Plans"]
    tap(sim, "Attachment")
    assert texts(sim, "mail") == []


def test_a_contact_whose_address_is_none_is_not_offered():
    sim = Simulator()
    sim.patch(
        {
            "apps.contacts.people": [
                {"name": "Ann Hale", "email": "not an address"},
                {"name": "Ann Ito", "email": "ann@example.com"},
            ]
        }
    )
    sim.step({"type": "open_app", "app": "mail"})
    tap(sim, "compose", "to")
    write(sim, "Ann")
    assert [name for name in texts(sim) if name.startswith("Ann ")] == ["Ann Ito"]
