"""What the server sends, spelt out from its source so that nothing here rests on the served simulator."""

import asyncio

import pytest

from farmdesk.phones.scrcpy import Packet
from farmdesk.phones.scrcpy.process import parse_apps
from farmdesk.phones.scrcpy.sizing import Sizing
from farmdesk.phones.scrcpy.video import Garbled, VideoStream, encoded_size

STREAMS = {
    3: "68323634 000000d8 000001e0  8000000000000000 00000001 aa  4000000000000005 00000001 bb"
    "0000000000000009 00000002 cccc",
    4: "68323634 80000000 000000d8 000001e0  4000000000000000 00000001 aa  2000000000000005 00000001 bb"
    "0000000000000009 00000002 cccc",
}


async def stream_of(data, major):
    reader = asyncio.StreamReader()
    reader.feed_data(bytes.fromhex(data))
    stream = VideoStream(reader, major)
    await stream.open()
    return stream


@pytest.mark.parametrize("major", STREAMS)
async def test_the_config_goes_in_front_of_the_next_frame(major):
    stream = await stream_of(STREAMS[major], major)
    assert await stream.read() == Packet(b"\xaa\xbb", key=True, fresh=True, pts_us=5)
    assert await stream.read() == Packet(b"\xcc\xcc", key=False, fresh=False, pts_us=9)
    assert stream.announced == (216, 480)


async def test_a_capture_that_ends_before_its_first_frame_leaves_no_config_behind():
    first = "80000000 000000d8 000001e0  4000000000000000 00000001 aa"
    second = "80000001 000001e0 000000d8  4000000000000000 00000001 dd  2000000000000005 00000001 bb"
    stream = await stream_of(f"68323634 {first} {second}", 4)
    assert ((await stream.read()).data, stream.announced) == (b"\xdd\xbb", (480, 216))


@pytest.mark.parametrize("data", ["00000001", "68323634 0000000000000001 7fffffff"])
async def test_another_codec_or_an_absurd_length_is_garbled(data):
    with pytest.raises(Garbled):
        await (await stream_of(data, 4)).read()


def test_a_packet_that_holds_no_picture_is_garbled():
    with pytest.raises(Garbled):
        encoded_size(b"\0\0\0\1nothing")


def test_labels_are_read_whatever_their_length():
    listing = (
        "[server] INFO: Processing Android apps... (this may take some time)\n"
        "[server] INFO: List of apps:\n"
        f" * {'Play Store':30} com.android.vending\n"
        f" - A label that is far too long for Amazon.com\n{'':34}com.example.long\n"
        f" - {'微信':30} com.tencent.mm\n"
    )
    assert parse_apps(listing) == {
        "com.android.vending": "Play Store",
        "com.example.long": "A label that is far too long for Amazon.com",
        "com.tencent.mm": "微信",
    }


def test_version_3_is_asked_for_a_size_that_it_rounds_to_whole_blocks():
    # 480 and 448 would give widths of 216 and 200; 464 gives 208.
    assert Sizing(480, 16).options((1080, 2400), 3) == {"max_size": 464, "downsize_on_error": False}
    assert Sizing(480, 16).options((1080, 2400), 4) == {"max_size": 480, "min_size_alignment": 16}
