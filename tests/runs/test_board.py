from collections import Counter

import pytest
from PIL import Image

from farmdesk.runs.board import Board


class SlowPicture:
    """Also the clock: only painting and the test move it."""

    now = 0.0
    painted = 0

    def image(self, width=None):
        self.now += 0.002
        self.painted += 1
        return Image.new("RGB", (width, width * 2))


def test_a_screen_is_painted_only_when_asked_for_and_only_once():
    picture = SlowPicture()
    board = Board(0.15, 0.05, lambda: picture.now)
    for phone in ("a", "a", "b"):
        board.show(phone, picture, "Do it")
    assert picture.painted == 0
    [tile] = board.tiles({"a": "", "unknown": ""}, 20)
    assert board.tiles({"a": tile.version}, 20) == []
    assert board.tiles({"a": ""}, 20) == [tile]
    assert (picture.painted, tile.instruction) == (1, "Do it")
    assert len(board.tiles({"a": tile.version}, 40)) == 1


def test_painting_keeps_to_its_share_and_treats_phones_alike():
    picture = SlowPicture()
    board = Board(0.15, 0.05, lambda: picture.now)
    phones, counts = [f"sim-{number}" for number in range(64)], Counter()
    while picture.now < 20:
        picture.now += 0.05
        for phone in phones:
            board.show(phone, picture)
        counts.update(tile.phone_id for tile in board.tiles(dict.fromkeys(phones, "old"), 8))
    assert picture.painted * 0.002 / picture.now == pytest.approx(0.15, abs=0.005)
    assert max(counts.values()) - min(counts[phone] for phone in phones) <= 1


def test_a_wall_that_has_just_opened_is_filled_at_once():
    picture = SlowPicture()
    board = Board(0.15, 0.05, lambda: picture.now)
    phones = [f"sim-{number}" for number in range(64)]
    for phone in phones:
        board.show(phone, picture)
    assert len(board.tiles(dict.fromkeys(phones, ""), 8)) == 64
