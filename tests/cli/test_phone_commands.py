import json

from tests.adb_fixtures import free_port
from tests.service.helpers import frames_of, write_apk


def test_a_list_is_added_from_a_file_and_a_phone_that_is_away_fails_the_command(farmdesk, served_phone, tmp_path):
    away = f"127.0.0.1:{free_port()}"
    assert "cannot be reached" in farmdesk("phones", "add", away, status=1)
    (tmp_path / "list.txt").write_text(served_phone, "utf-16")
    assert "save it as UTF-8" in farmdesk("phones", "add", "--file", tmp_path / "list.txt", status=2)
    (tmp_path / "list.txt").write_text(f"adb connect {served_phone}\r\n{away}\r\n", "utf-8-sig")
    results = farmdesk("phones", "add", "--file", tmp_path / "list.txt", "--tag", "eu", "--json", status=1)
    assert [(result["phone_id"], result["ok"]) for result in results] == [(served_phone, True), (away, False)]
    [phone] = farmdesk("phones", "list", "--tag", "eu", "--json")
    assert (phone["id"], phone["state"], phone["temperature_c"]) == (served_phone, "ready", 29.5)


def test_each_command_logs_in_after_a_drop_and_says_when_the_secret_is_missing(farmdesk, served_device, monkeypatch):
    served_device.faults.login_command = "login abc"
    serial = served_device.address
    monkeypatch.setenv("KEY", "abc")
    added = farmdesk("phones", "add", serial, "--on-connect", "login {{secret}}", "--secret-env", "KEY")
    assert added == f"Added {serial}\n"
    served_device.drop()
    assert farmdesk("phones", "shell", serial, "echo in") == f"{serial}: in\n"
    served_device.drop()
    monkeypatch.delenv("KEY")
    assert "KEY is not set" in farmdesk("phones", "list", "--json")[0]["detail"]


def test_phones_are_edited_and_worked_on_by_tag(farmdesk, served_device, tmp_path):
    serial = farmdesk("phones", "add", served_device.address, "--tag", "old", "--json")["id"]
    edited = farmdesk("phones", "edit", serial, "--name", "Blue", "--tag", "a", "--untag", "old", "--json")
    assert (edited["name"], edited["tags"]) == ("Blue", ["a"])
    assert farmdesk("phones", "displays", serial, "--json") == [{"id": 0, "width": 1080, "height": 2400}]
    farmdesk("phones", "install", "tag:a", write_apk(tmp_path / "app.apk", "org.example.app"))
    assert "Installed org.example.app" in farmdesk("phones", "logcat", serial)
    farmdesk("phones", "record", serial, tmp_path / "out.mp4", "--seconds", "0")
    assert frames_of((tmp_path / "out.mp4").read_bytes())

    served_device.faults.serial_number = "OTHER"
    assert "another phone" in farmdesk("phones", "reboot", "tag:a", status=1)
    farmdesk("phones", "trust", serial)
    assert farmdesk("phones", "reboot", "tag:a") == f"{serial}: rebooting\n"
    kinds = [event["kind"] for event in farmdesk("phones", "history", serial, "--json")]
    assert kinds == ["rebooted", "trusted", "quarantined", "installed", "connected"]


def test_bytes_that_are_not_utf8_are_refused_in_words(farmdesk, served_phone):
    farmdesk("phones", "add", served_phone)
    for command in (("shell", served_phone), ("add", served_phone, "--on-connect"), ("edit", "sim-1", "--on-connect")):
        assert "not UTF-8" in farmdesk("phones", *command, "echo \udcff", status=2)
    for command in ("remove", "history", "clean", "trust", "reboot", "elements"):
        assert "no phone" in farmdesk("phones", command, "\udcff", status=2)


def test_a_dirty_phone_is_listed_as_such_until_it_is_marked_clean(farmdesk, served_phone, tmp_path):
    task = {"id": "t", "instruction": "Do it", "checks": [{"element": "None"}], "teardown": [{"shell": "nope"}]}
    (tmp_path / "task.yaml").write_text(json.dumps(task))
    farmdesk("phones", "add", served_phone)
    farmdesk("tasks", "import", tmp_path / "task.yaml", "--set", "mine")
    farmdesk("run", "--tasks", "mine", "--agent", "idle", "--phones", served_phone)
    assert "Dirty:" in farmdesk("phones", "list")
    assert "still dirty" in farmdesk("phones", "clean", served_phone, status=1)
    farmdesk("phones", "clean", served_phone, "--mark")
    assert "Dirty:" not in farmdesk("phones", "list")
    assert farmdesk("phones", "clean", served_phone) == f"{served_phone} is clean\n"
