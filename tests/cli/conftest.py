import json

import pytest

from farmdesk.cli import app, main
from tests.runs.helpers import counting_job, no_run_outlives_its_test, service  # noqa: F401
from tests.service.helpers import keys, only_the_tests_scrcpy  # noqa: F401


@pytest.fixture
def farmdesk(capsys):
    """Runs a command, checks its exit status, and gives what it printed."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        if status and not printed.out:
            return printed.err
        return json.loads(printed.out) if "--json" in arguments else printed.out

    yield run
    app.options.workspace, app.options.json = None, False
