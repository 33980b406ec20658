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
