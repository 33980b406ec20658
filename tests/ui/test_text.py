from datetime import datetime

from farmdesk_ui.widgets.text import when


def test_a_time_names_its_year_only_if_that_is_another():
    long_ago = datetime(2001, 2, 3, 4, 5, 6).astimezone()
    assert when(long_ago, seconds=True) == "03 Feb 2001 04:05:06"
    assert when(long_ago.replace(year=datetime.now().astimezone().year, tzinfo=None).astimezone()) == "03 Feb 04:05"
