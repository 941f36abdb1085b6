import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from clew_graph import ClewError, open_memory

COUNT = "MATCH (r:Robot) RETURN count(r) AS n"


def test_what_is_written_stays_in_its_graph(tmp_path):
    with open_memory(data_dir=tmp_path / "data", graph="fleet") as memory:
        memory.write_query("CREATE (:Robot {id: $id})", params={"id": "r1"})
    with open_memory(data_dir=tmp_path / "data", graph="fleet", read_only=True) as memory:
        assert memory.read_query(COUNT)["rows"] == [{"n": 1}]
        with pytest.raises(ClewError) as caught:
            memory.write_query("CREATE (:Robot)")
        assert caught.value.code == "READ_ONLY"
    with open_memory(data_dir=tmp_path / "data") as memory:
        assert memory.read_query(COUNT)["rows"] == [{"n": 0}]


def test_values_come_back_whole():
    values = [2**63 - 1, -(2**53) - 1, 0.5, math.inf, None, True, "a\n\u2028😀", {"k": [1]}, "x" * 100_000]
    with open_memory(ephemeral=True) as memory:
        assert memory.read_query("RETURN $v AS v", params={"v": values})["rows"] == [{"v": values}]
        halves = memory.read_query("RETURN $a / 2 AS a, $b / 2 AS b", params={"a": 3, "b": 3.0})
        assert halves["rows"] == [{"a": 1, "b": 1.5}]
        memory.ingest_nodes(added_nodes=[{"label": "Robot", "id": "r1", "properties": {"load": 3.0}}])
        assert memory.read_query("MATCH (r:Robot) RETURN r.load / 2 AS half")["rows"] == [{"half": 1.5}]


def test_a_backup_is_restored(tmp_path):
    with open_memory() as memory:
        memory.write_query("CREATE (:Robot)")
        memory.backup_all(tmp_path / "backup")
        memory.write_query("CREATE (:Robot)")
        memory.restore_all(tmp_path / "backup", force=True)
        assert memory.read_query(COUNT)["rows"] == [{"n": 1}]


def test_an_error_has_its_code_and_details():
    with open_memory(ephemeral=True) as memory, pytest.raises(ClewError) as caught:
        memory.read_query("MATCH (n)\nRETURN )")
    assert (caught.value.code, caught.value.details["line"]) == ("SYNTAX", 2)


def test_each_thread_gets_its_own_answer():
    with open_memory(ephemeral=True) as memory, ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda n: memory.read_query("RETURN $n AS n", params={"n": n}), range(20))
        assert [reply["rows"][0]["n"] for reply in replies] == list(range(20))
