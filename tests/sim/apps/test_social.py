"""Picnook's rules that its templates do not prove."""

import pytest

from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where, write


def data(sim):
    return sim.snapshot()["apps"]["social"]


def searched(sim, words):
    tap(sim, "Picnook", "search")
    write(sim, words)


def test_unsaving_a_post_takes_it_out_of_its_collections():
    sim = Simulator()
    post_id = data(sim)["collections"][0]["posts"][0]
    searched(sim, next(post["caption"] for post in data(sim)["posts"] if post["id"] == post_id))
    tap(sim, "post", "save")
    assert all(post_id not in each["posts"] for each in data(sim)["collections"])


def test_a_blocked_accounts_posts_are_not_found():
    sim = Simulator()
    sim.patch({"apps.social.accounts.a-food.blocked": True})
    searched(sim, "Little Ladle")
    assert (texts(sim, "profile"), texts(sim, "post")) == (["Little Ladle"], [])


def test_filters_apply_only_once_they_are_confirmed():
    sim = Simulator()
    searched(sim, "")
    everything = texts(sim, "count")
    tap(sim, "filters", "Food", "Close")
    assert texts(sim, "count") == everything
    tap(sim, "filters", "Food", "apply")
    assert texts(sim, "count") == [f"{sum(post['topic'] == 'food' for post in data(sim)['posts'])} posts"]


@pytest.mark.parametrize("caption", [" ", "x" * 301])
def test_a_post_needs_a_caption_of_a_fair_length(caption):
    sim = Simulator()
    tap(sim, "Picnook", "compose", "caption")
    write(sim, caption)
    tap(sim, "publish")
    assert texts(sim, "toast")
    assert (where(sim), data(sim)) == ("social/compose", data(Simulator()))


@pytest.mark.parametrize("handle", ["little_ladle", "No Spaces", "ab"])
def test_a_username_must_be_free_and_well_formed(handle):
    sim = Simulator()
    tap(sim, "Picnook", "me", "edit_profile", "handle", "clear")
    write(sim, handle)
    tap(sim, "Save")
    assert data(sim)["profile"] == data(Simulator())["profile"]


def test_a_photo_shared_from_gallery_is_the_one_that_is_posted():
    sim = Simulator()
    tap(sim, "Gallery", "photo", "share")
    photo = sim.snapshot()["os"]["session"]["shared"]["id"]
    tap(sim, "Picnook", "caption")
    write(sim, "Hello")
    tap(sim, "publish")
    assert (where(sim), data(sim)["posts"][-1]["photo"]) == ("gallery/viewer", photo)
