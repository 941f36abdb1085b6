import signal

import pytest

from clew_graph import ClewError, open_memory


def test_a_missing_program_names_the_way_out(tmp_path):
    with pytest.raises(ClewError, match="command="):
        open_memory(command=tmp_path / "absent")


def test_a_child_that_cannot_start_says_why(tmp_path):
    with pytest.raises(ClewError, match="--ephemeral"):
        open_memory(command=["node", tmp_path / "bin" / "clew"], ephemeral=True, data_dir=tmp_path)


def test_closing_ends_the_child_and_refuses_later_calls():
    with open_memory(ephemeral=True) as memory:
        memory.close()
    assert memory._server._process.returncode == 0
    with pytest.raises(ClewError, match="after close"):
        memory.get_schema()


def test_a_forgotten_memory_ends_its_child():
    child = open_memory(ephemeral=True)._server._process
    assert child.returncode == 0


def test_every_call_fails_once_the_child_is_killed():
    with open_memory() as memory:
        memory._server._process.kill()
        for _ in range(2):
            with pytest.raises(ClewError) as caught:
                memory.get_schema()
            assert caught.value.code == "UNREACHABLE"


def test_the_memory_answers_after_an_interrupted_call():
    endless = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN sum(a % b)"
    with open_memory(ephemeral=True) as memory:
        previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.3)
            memory.read_query(endless)
        signal.signal(signal.SIGALRM, previous)
        assert memory.read_query("RETURN 1 AS n")["rows"] == [{"n": 1}]
