"""Kernels are limited in number, and none outlives its visitor."""

import json
import os
import signal
import sys
from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from tests.browser.harness import wait_until
from tests.server.visitor import arrive, fetch, is_running, kernel_of, leave, line, small_server


def test_a_crowd_gets_only_the_seats_that_there_are():
    with small_server("max_visitors=2") as url, ThreadPoolExecutor(12) as crowd:
        answers = list(crowd.map(fetch, [url] * 12))
        assert sorted(status for status, _, _ in answers) == [200] * 2 + [503] * 10
        assert len(url.kernels()) == 2
        _, headers, busy = next(answer for answer in answers if answer[0] == 503)
        assert b"Ambush Lab is busy" in busy
        assert headers["Retry-After"]

        first, second = (kernel_of(body) for status, _, body in answers if status == 200)
        assert fetch(url, Cookie="ambushlab-kernel=a-guess")[0] == 503
        arrive(url, "1-lesson.ipynb", Cookie=f"ambushlab-kernel={first}")
        assert not is_running(url, first)

        leave(url, second)
        assert is_running(url, arrive(url))


def test_a_kernel_needs_no_port_that_a_crowd_could_take_however_long_the_temporary_folder(tmp_path):
    deep = tmp_path / ("long" * 30)
    deep.mkdir()
    with small_server(env=os.environ | {"TMPDIR": str(deep)}) as url, line(url, arrive(url)) as visitor:
        assert visitor.widgets()
        (kernel,) = url.kernels()
        ports = {each.laddr.port for each in kernel.net_connections("tcp")}
        assert len(ports) <= 1  # ipykernel's own for forked processes, which it chooses as it binds


def test_an_abandoned_kernel_goes_while_a_readers_and_a_spare_stay():
    with small_server(SPARES=1, REFILL_SECONDS=0, ABANDONED_SECONDS=3) as url:
        reader = arrive(url)
        with line(url, reader):
            preview = arrive(url)
            wait_until(lambda: len(url.kernels()) == 3)
            spare = max(url.kernels(), key=psutil.Process.create_time)
            wait_until(lambda: not is_running(url, preview))
            assert is_running(url, reader)
        wait_until(lambda: url.kernels() == [spare])
        assert is_running(url, arrive(url))
        assert spare in url.kernels()


def test_a_tab_left_open_for_too_long_loses_its_kernel():
    with small_server(IDLE_SECONDS=2) as url:
        kernel = arrive(url)
        with line(url, kernel):
            assert wait_until(lambda: not is_running(url, kernel))


def test_dead_kernels_free_their_seat_and_are_not_handed_out():
    with small_server("max_visitors=1", SPARES=1, REFILL_SECONDS=0) as url:
        first = arrive(url)
        wait_until(lambda: len(url.kernels()) == 2)
        for kernel in url.kernels():
            kernel.kill()
        wait_until(lambda: not is_running(url, first))
        with line(url, arrive(url)) as visitor:
            assert visitor.widgets()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_a_closed_terminal_leaves_nothing_behind(capfd, stop):
    with small_server(SPARES=1, REFILL_SECONDS=0) as url:
        with line(url, arrive(url)):
            kernels = url.kernels()
            scratch = Path(kernels[0].environ()["IPYTHONDIR"])
            assert list(scratch.iterdir())
            url.process.send_signal(signal.Signals[stop])
            assert url.process.wait(60) == 0
        assert kernels
        assert not any(kernel.is_running() for kernel in kernels)
    assert not scratch.exists()
    assert "Traceback" not in capfd.readouterr().err


def test_a_spare_that_is_interrupted_as_it_starts_shows_no_traceback(capfd):
    with small_server(SPARES=1) as url:
        (spare,) = wait_until(url.kernels)
        wait_until(lambda: spare.cpu_times().user > 0.1)  # it is in the middle of its imports
        spare.send_signal(signal.SIGINT)  # as Jupyter does before it ends a kernel
        assert is_running(url, arrive(url))
    assert "Traceback" not in capfd.readouterr().err


def test_a_kernel_has_this_python_and_the_scenario_but_nothing_of_any_request(tmp_path):
    spec = tmp_path / "kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other", "language": "python"}))
    (tmp_path / "voila.json").write_text('{"VoilaConfiguration": {"template": "lab"}}')
    env = os.environ | {"JUPYTER_PATH": str(tmp_path), "JUPYTER_CONFIG_DIR": str(tmp_path)}
    with small_server("scenario_file=Path('tonight.toml')", env=env) as url:
        with line(url, arrive(url, "?name=private-scene")) as visitor:
            facts = literal_eval(visitor.find("LabelModel").state["value"])
        assert facts["python"] == sys.executable
        assert facts["AMBUSHLAB_SCENARIO"] == os.path.realpath("tonight.toml")
        assert facts["OPENBLAS_NUM_THREADS"] == "1"
        assert "private-scene" not in str(facts)


@pytest.mark.parametrize(("most", "seats"), [(4096, 22), (256, 8)])
def test_a_low_limit_on_open_files_is_raised_or_else_fewer_seats_are_offered(most, seats):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {most}));"
    with small_server("max_visitors=22", run_first=limit) as url, ExitStack() as visitors:
        for _ in range(seats):
            assert visitors.enter_context(line(url, arrive(url))).widgets()
        assert fetch(url)[0] == 503


def test_the_plain_pages_take_no_seat_and_open_when_the_server_is_full():
    with small_server("max_visitors=1") as url:
        arrive(url)
        status, _, busy = fetch(url)
        assert status == 503 and b'href="/how/5e-2024"' in busy
        for path, words in ("how/5e-2024", b"15 or more to hide"), ("questions/", b"surprise round?"):
            status, _, body = fetch(url + path)
            assert status == 200 and words in body
        assert fetch(url + "how/no-such-rule")[0] == 404
        assert len(url.kernels()) == 1
