from concurrent.futures import ThreadPoolExecutor

import pytest

from farmdesk.phones.leases import Held, phone_lease
from tests.runs.helpers import python

HOLD = """
import sys
from farmdesk.phones.leases import phone_lease
from farmdesk.workspace import Workspace
with phone_lease(Workspace.locate(), "10.0.0.1:5555").take("run other"):
    print(flush=True)
    sys.stdin.read()
"""


def test_a_lease_names_its_holder_and_dies_with_it(workspace):
    lease = phone_lease(workspace, "10.0.0.1:5555")
    with python(HOLD) as other:
        other.stdout.readline()
        assert lease.holder() == "run other"
        with pytest.raises(Held, match="5555 is held by run other"):
            lease.take("run mine")
        other.kill()
    assert lease.holder() is None
    with lease.take("run mine"):
        assert lease.holder() == "run mine"


def test_askers_never_look_like_a_holder_or_turn_a_taker_away(workspace):
    with python(HOLD) as crashed:
        crashed.stdout.readline()
        crashed.kill()

    def holders():
        return {phone_lease(workspace, "10.0.0.1:5555").holder() for _ in range(150)}

    with ThreadPoolExecutor(3) as pool:
        assert [asker.result() for asker in [pool.submit(holders) for _ in range(3)]] == [{None}] * 3
        askers = [pool.submit(holders) for _ in range(3)]
        while not all(asker.done() for asker in askers):
            phone_lease(workspace, "10.0.0.1:5555").take("run mine").release()
    assert set().union(*(asker.result() for asker in askers)) <= {None, "run mine"}
