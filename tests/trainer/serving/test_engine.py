import asyncio
import math
import subprocess
import sys
from itertools import count

import pytest

from farmdesk.errors import FarmDeskError, ModelFault
from farmdesk_trainer.serving import replica
from farmdesk_trainer.serving.adapters import Adapters
from farmdesk_trainer.serving.client import Client
from farmdesk_trainer.serving.engine import open_engine
from farmdesk_trainer.waits import Waits
from tests.runs.helpers import until
from tests.trainer.serving.helpers import ask, settings, weights
from tests.trainer.serving.stand_in import LOGITS

KEY = "a-key-for-the-stand-in"


@pytest.fixture
def waits():
    return Waits()


@pytest.fixture
def config(server, model, monkeypatch):
    server.key = KEY
    monkeypatch.setenv("SERVER_KEY", KEY)
    return settings(model, server_url=server.url, server_key_env="SERVER_KEY", temperature=0.5, max_tokens=8)


@pytest.fixture
async def engine(config, folder, waits):
    async with (opened := open_engine(config, folder, waits)):
        await opened.publish(weights("first"), 1)
        yield opened


def has_seen(server, text):
    return until(lambda: any(each["messages"][-1]["content"] == text for each in server.requests))


def test_serving_imports_no_torch():
    code = (
        "import sys, farmdesk_trainer.serving.engine, farmdesk_trainer.serving.command; print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


async def test_a_reply_has_the_ids_and_their_log_probabilities_at_the_runs_temperature(engine):
    log_prob = pytest.approx(6 - math.log(sum(math.exp(2 * each) for each in LOGITS)))
    assert await ask(engine, "hi") == (tuple(b"hi"), (0, 1), (log_prob, log_prob), "first", False, 1)
    assert (await ask(engine, "ramble")).cut_short


async def test_nothing_about_sampling_is_left_to_the_servers_defaults(engine, server):
    unshaped = {"top_k": 0, "top_p": 1, "min_p": 0, "repetition_penalty": 1, "presence_penalty": 0}
    for greedy, temperature in ((False, 0.5), (True, 0)):
        await ask(engine, greedy=greedy)
        wanted = unshaped | {"frequency_penalty": 0, "temperature": temperature, "max_tokens": 8}
        assert server.requests[-1].items() >= wanted.items()


async def test_requests_carry_on_with_the_old_adapter_while_the_new_one_loads(engine, server, waits):
    gate = server.hold("load")
    publishing = asyncio.create_task(engine.publish(weights("second"), 2))
    await until(lambda: len(server.loads) == 2)
    reply = await ask(engine)
    assert (reply.text, reply.version, waits.why) == ("first", 1, "")
    gate.set()
    await publishing
    reply = await ask(engine)
    assert (reply.text, reply.version) == ("second", 2)


async def test_an_old_adapter_goes_only_when_no_request_uses_it(engine, server):
    gate, (name, path) = server.hold("slow"), server.loads[0]
    asking = asyncio.create_task(ask(engine, "slow"))
    await has_seen(server, "slow")
    await engine.publish(weights("second"), 2)
    await engine.publish(weights("third"), 3)
    await until(lambda: not server.loads[1][1].exists())
    assert name in server.adapters and path.exists()
    gate.set()
    assert (await asking).version == 1
    await until(lambda: not path.exists())
    assert list(server.adapters.values()) == ["third"]


async def test_a_version_given_twice_gets_a_new_name_and_path(engine, server):
    await engine.publish(weights("again"), 1)
    assert (await ask(engine)).text == "again"
    assert len({part for load in server.loads for part in load}) == 4


async def test_a_run_clears_away_its_own_adapters_and_no_others(config, server, folder, waits):
    crashed, others = Adapters(folder).name(7), Adapters(folder.with_name("second")).name(7)
    crashed.path.mkdir(parents=True)
    server.adapters = {crashed.name: "crashed", others.name: "others"}
    async with (engine := open_engine(config, folder, waits)):
        await engine.publish(weights("first"), 1)
        await until(lambda: not crashed.path.exists())
        assert sorted(server.adapters.values()) == ["first", "others"]
    assert list(server.adapters.values()) == ["others"]
    assert not list(folder.iterdir())


async def test_an_adapter_that_cannot_be_written_leaves_the_old_one_in_use(engine, folder):
    def fill_the_disk(path):
        (path / "weights").touch()
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        await engine.publish(fill_the_disk, 2)
    assert (await ask(engine)).text == "first"
    assert len(list((folder / "adapters").iterdir())) == 1


@pytest.mark.parametrize("checks_names", [True, False])
async def test_a_server_that_lost_its_adapter_unnoticed_never_passes_off_the_base(
    config, folder, waits, server, monkeypatch, checks_names
):
    monkeypatch.setattr(replica, "WATCH_S", 600)
    async with (engine := open_engine(config, folder, waits)):
        await engine.publish(weights("first"), 1)
        server.checks_names, server.adapters = checks_names, {}
        assert (await ask(engine)).text == "first"


async def test_an_outage_is_explained_and_ridden_out_with_the_adapter_published_meanwhile(engine, server, waits):
    server.stop()
    await until(lambda: "cannot be reached" in waits.why)
    await engine.publish(weights("second"), 2)
    asking, ready = asyncio.create_task(ask(engine)), asyncio.create_task(engine.ready())
    gate = server.hold("load")
    server.start()
    await until(lambda: len(server.loads) == 2)
    assert waits.why and not ready.done() and not asking.done()
    gate.set()
    await ready
    assert ((await asking).text, waits.why) == ("second", "")


async def test_a_long_outage_is_a_fault_and_the_engine_outlasts_it(engine, server, monkeypatch, waits):
    server.stop()
    await until(lambda: waits.why)
    with monkeypatch.context() as patch, pytest.raises(ModelFault, match="cannot be reached"):
        patch.setattr(replica, "PATIENCE_S", 0.1)
        await ask(engine)
    server.start()
    assert (await ask(engine)).text == "first"


async def test_a_server_that_lists_its_models_but_generates_nothing_is_down(engine, server, monkeypatch, waits):
    gate = server.hold("all")
    monkeypatch.setattr(replica, "QUIET_S", 0)
    monkeypatch.setattr(replica, "PATIENCE_S", 1)
    with pytest.raises(ModelFault, match="stopped answering"):
        await ask(engine)
    assert "stopped answering" in waits.why
    gate.set()
    await engine.ready()


async def test_a_busy_server_is_waited_for(engine, server, monkeypatch):
    gate = server.hold("slow")
    monkeypatch.setattr(replica, "QUIET_S", 0)
    monkeypatch.setattr(replica, "PATIENCE_S", 2)
    asking = asyncio.create_task(ask(engine, "slow"))
    await asyncio.wait([asking], timeout=2.5)
    gate.set()
    assert (await asking).text == "first"


async def test_a_request_that_keeps_failing_is_a_fault_without_the_key(engine, monkeypatch):
    monkeypatch.setattr(replica, "QUIET_S", 0)
    monkeypatch.setattr(replica, "PATIENCE_S", 1.5)
    with pytest.raises(ModelFault, match="It broke") as fault:
        await ask(engine, "fault")
    assert KEY not in str(fault.value)


async def test_a_last_try_that_is_cut_short_keeps_the_cause_and_leaves_the_server_up(engine, monkeypatch, waits):
    tries = count()

    async def sample(*_):
        if next(tries) < 2:
            raise ModelFault("It broke")
        await asyncio.Event().wait()

    monkeypatch.setattr(Client, "sample", sample)
    monkeypatch.setattr(replica, "PATIENCE_S", 1.5)
    with pytest.raises(ModelFault, match="It broke"):
        await ask(engine)
    assert not waits.why


@pytest.mark.parametrize("text", ["too long", "full"])
async def test_a_prompt_that_leaves_no_room_for_the_reply_is_a_lasting_error(engine, text):
    for attempt in (ask(engine, text), engine.ready()):
        with pytest.raises(FarmDeskError, match=r"too long for the context.*lower max_pixels") as error:
            await attempt
        assert not isinstance(error.value, ModelFault)


async def test_a_refused_adapter_is_a_lasting_error(engine):
    with pytest.raises(FarmDeskError, match="rank 64 is greater") as error:
        await engine.publish(weights("large", rank=64), 2)
    assert not isinstance(error.value, ModelFault)


async def test_a_server_that_comes_back_unfit_is_refused(engine, server, waits):
    server.stop()
    await until(lambda: waits.why)
    server.mode = "raw_logprobs"
    server.start()
    with pytest.raises(FarmDeskError, match="raw log-probabilities"):
        await engine.ready()


async def test_the_base_model_does_not_answer_before_an_adapter_is_published(config, folder, waits):
    async with (engine := open_engine(config, folder, waits)):
        with pytest.raises(FarmDeskError, match="before any adapter"):
            await ask(engine)
