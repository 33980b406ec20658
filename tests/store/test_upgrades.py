import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config

from farmdesk.service.local import open_service
from farmdesk.store.database import MIGRATIONS, Database


def first_schema(workspace):
    workspace.root.mkdir()
    with Database(workspace.database, "workspace", "rwc").write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("path_separator", "os")
        config.set_main_option("script_location", str(MIGRATIONS))
        config.set_main_option("version_locations", os.fspath(MIGRATIONS / "workspace"))
        command.upgrade(config, "0001")


async def test_a_set_with_a_name_that_is_now_built_in_and_a_simulator_with_four_apps_open_whole(workspace):
    first_schema(workspace)
    state = json.loads((Path(__file__).parents[1] / "sim" / "fixtures" / "four-apps.json").read_bytes())
    with closing(sqlite3.connect(workspace.database)) as connection, connection:
        for name in ("bench-train", "bench-train-mine"):
            content = json.dumps({"id": "a", "instruction": name})
            connection.execute(
                "INSERT INTO savedtask (task_set, id, position, content) VALUES (?, 'a', 1, ?)", (name, content)
            )
        columns = {row[1]: row[2] for row in connection.execute("PRAGMA table_info(savedphone)") if row[3]}
        phone = {name: "" if kind == "VARCHAR" else 0 for name, kind in columns.items()}
        phone |= {"id": "sim-3", "kind": "sim", "seed": 3, "tags": "[]"}
        connection.execute(
            f"INSERT INTO savedphone ({', '.join(phone)}) VALUES ({', '.join('?' * len(phone))})", [*phone.values()]
        )
        own = json.dumps({layer: state[layer] for layer in ("apps", "os")})
        connection.execute("INSERT INTO simulatorstate (phone_id, state) VALUES ('sim-3', ?)", (own,))
    async with open_service(workspace) as service:
        assert (await service.get_task("bench-train-mine-2", "a")).instruction == "bench-train"
        assert (await service.get_task("bench-train-mine", "a")).instruction == "bench-train-mine"
        assert "Half" in [element.text for element in await service.elements("sim-3")]
        assert len((await service.whole_state("sim-3"))["apps"]["clock"]["alarms"]) == len(
            state["apps"]["clock"]["alarms"]
        )
