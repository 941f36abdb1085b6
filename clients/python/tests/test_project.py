import json
import subprocess

import pytest

from clew_graph import ClewError, open_project


def test_a_project_indexes_itself_and_answers_as_the_command_line_does(shop):
    with open_project(shop) as project:
        callers = project.callers("to_invoice", limit=5)
    printed = subprocess.check_output(["clew", "callers", "to_invoice", "--json", "--path", shop])
    assert callers == json.loads(printed)
    assert [site["line"] for site in callers["definitions"][0]["calls"]["sites"]] == [5]


def test_a_call_sees_the_latest_edit(shop):
    with open_project(shop) as project:
        project.init()
        (shop / "refund.py").write_text("from bill import to_invoice\n\ndef refund(order):\n    to_invoice(order)\n")
        sites = project.callers("to_invoice")["definitions"][0]["calls"]["sites"]
        assert {site["file"] for site in sites} == {"bill.py", "refund.py"}
        project.uninit()
    assert not (shop / ".clew").exists()


def test_options_reach_clew_and_search_gives_a_list(shop, tmp_path):
    for name in ("mail.py", "post.py"):
        (shop / name).write_text("def send(letter):\n    pass\n")
    with open_project(shop, top_k=1, persist_path=tmp_path / "indexes") as project:
        assert len(project.search("send")) == 1
        assert len(project.search("send", top_k=2)) == 2
        project.remember("发票 are never sent twice.", about="to_invoice")
        assert "发票 are never sent twice." in str(project.explore("to_invoice"))
    assert not (shop / ".clew").exists()


def test_a_bad_argument_is_named_and_the_project_still_answers(shop):
    with open_project(shop) as project:
        with pytest.raises(ClewError, match="limit") as caught:
            project.callers("bill", limit=-1)
        assert caught.value.code == "INVALID_ARGUMENT"
        assert "bill.py" in str(project.query("bill"))


def test_a_missing_folder_or_unknown_option_is_refused(shop):
    with pytest.raises(ClewError, match="not a folder"):
        open_project(shop / "bill.py")
    with pytest.raises(TypeError, match=r"'topK'.*top_k"):
        open_project(shop, topK=1)
