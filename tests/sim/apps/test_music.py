from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where, write


def opened(**values):
    sim = Simulator(3)
    sim.patch({f"apps.music.{key}": value for key, value in values.items()})
    sim.step({"type": "open_app", "app": "music"})
    return sim


def free():
    plan = {"code": "free", "period": "month", "renews": False, "renews_at": 0, "reason": ""}
    return opened(plan=plan, downloads=[], receipts=[])


def data(sim):
    return sim.snapshot()["apps"]["music"]


def test_downloads_and_lossless_sound_need_premium():
    sim = free()
    tap(sim, "liked", "download")
    assert texts(sim, "toast") == ["Downloads need Premium"]
    tap(sim, "up", "settings", "Wi-Fi streaming", "Lossless")
    assert texts(sim, "toast") == ["Lossless sound needs Premium"]
    assert not data(sim)["downloads"]


def test_only_a_real_promo_code_is_taken():
    sim = free()
    tap(sim, "premium", "Duo", "voucher")
    write(sim, "tune2")
    tap(sim, "buy")
    assert texts(sim, "toast") == ["That promo code is not valid"]
    write(sim, "0")
    tap(sim, "buy", "enter")
    assert [receipt["cents"] for receipt in data(sim)["receipts"]] == [1199]
    assert sim.snapshot()["os"]["notifications"][0]["text"] == "You paid $11.99"


def test_the_queue_plays_before_the_album_goes_on():
    sim = opened(queue=["s40"])
    second = data(sim)["player"]["order"][1]
    tap(sim, "player", "next")
    assert (data(sim)["player"]["song"], data(sim)["queue"]) == ("s40", [])
    tap(sim, "next")
    assert data(sim)["player"]["song"] == second


def test_two_playlists_cannot_share_a_name():
    sim = opened()
    tap(sim, "library", "create")
    write(sim, data(sim)["playlists"][0]["name"].upper() + "\n")
    assert where(sim) == "music/create"
    assert texts(sim, "toast") == ["You already have a playlist with that name"]


def test_a_song_is_shared_into_mail():
    sim = opened()
    title = texts(sim, "player")[0]
    tap(sim, "player", "share_song", "Postbird")
    assert where(sim) == "mail/shared"
    assert texts(sim, "subject") == [title]
