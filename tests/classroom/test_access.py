"""What a learner cannot do, against a server that these tests start."""

import re
from itertools import count

import pytest
import websocket

from cardkit_widgets.classroom.web import admission
from cardkit_widgets.lessons.catalogue import load
from tests.browser.driver import until
from tests.classroom.client import Visitor, serve

pytestmark = pytest.mark.xdist_group("class server")
NAMES = (f"Learner {number}" for number in count())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "secret.txt").write_text("private")
    with serve(folder) as served:
        yield served
    assert "Traceback" not in served.output, served.output


def learner(server):
    visitor = Visitor(server.url)
    assert visitor.join(server.code, next(NAMES)).status_code == 303
    return visitor


def test_a_stranger_gets_the_join_form_and_no_kernel(server):
    before, stranger = {*server.kernels()}, Visitor(server.url)
    for route in ("/", "/play/gabo", "/lesson/2", "/odds", "/simulate"):
        assert stranger.get(route, allow_redirects=True).url == f"{server.url}/join"
    assert {*server.kernels()} <= before
    assert stranger.get("/", headers={"Host": "other.example"}).status_code == 403


def test_the_dashboard_needs_the_private_link(server):
    ana, teacher = learner(server), Visitor(server.url)
    for route in ("/teacher", "/teacher?key=", f"/teacher?key={server.code}"):
        assert ana.get(route).status_code == 403
    answer = teacher.get(server.link.replace(re.match(r"http://[^/]+", server.link)[0], ""))
    assert answer.headers["Location"] == "/teacher" and "HttpOnly" in answer.headers["Set-Cookie"]
    page = teacher.open("/teacher")
    assert server.code in page.html
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        ana.connect(page.kernel)
    page.close()


def test_a_learner_gets_no_file_no_key_and_no_other_page(server):
    ana = learner(server)
    routes = """/secret.txt /files/secret.txt /voila/files/secret.txt /data/classes.sqlite3
        /voila/files/data/classes.sqlite3 /voila/render/teacher.ipynb /voila/tree /api/contents
        /api/kernels /api/kernelspecs /lab /cardkit-print/en-a4/lesson-02-key-1.html
        /voila/static/%2e%2e/%2e%2e/app.py /voila/templates/lab/index.html.j2"""
    assert {route: ana.get(route).status_code for route in routes.split()} == dict.fromkeys(
        routes.split(), 404
    )
    assert ana.ask("POST", "/api/kernels").status_code >= 400
    for route in ("/lesson/2", "/lesson/..%2Fteacher", "/odds", "/play/gabo"):
        assert ana.get(route).headers["Location"] == "/"


def test_a_learner_runs_no_code_and_acts_for_nobody_else(server):
    ana, bilal = learner(server), learner(server)
    page, proof = ana.open(), server.folder / "ran"
    page.send("execute_request", {"code": f"open({str(proof)!r}, 'w')", "silent": False})
    page.send("shutdown_request", {"restart": True})
    for name in ("close", "__init__", "choose", "switch"):
        page.act(name, "released=1")
        assert "This page cannot do" in page.html
    assert not proof.exists()

    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        bilal.connect(page.kernel)
    assert bilal.ask("DELETE", f"/api/kernels/{page.kernel}").status_code == 403
    assert bilal.ask("POST", f"/voila/api/shutdown/{page.kernel}").status_code == 403
    nickname = re.search(r"Learner \d+", page.html)[0]
    assert Visitor(server.url).join(server.code, nickname.upper()).status_code == 400

    for _message in range(400):
        if not page.closed:
            try:
                page.send("kernel_info_request", {})
            except (OSError, websocket.WebSocketException):
                break
    until(lambda: page.closed)


def test_a_learner_keeps_two_kernels_at_most(server):
    ana = learner(server)
    kernels = [ana.start() for _load in range(4)]
    assert [ana.get(f"/api/kernels/{id}").status_code for id in kernels] == [404, 404, 200, 200]


def test_the_held_answer_never_crosses_the_socket(server):
    teacher = Visitor(server.url)
    teacher.get(server.link)
    dashboard, lesson = teacher.open("/teacher"), load(2)
    dashboard.act("choose", "2")
    page = learner(server).open()
    page.act("predict", {"choice": next(iter(lesson.predict().choices))})
    page.act("deal", "all")
    for step in ("pool", "answer", "why"):
        page.act("visit", step)
    assert lesson.reveal().figure not in "".join(page.heard)
    dashboard.act("switch", "released=1")
    page.act("visit", "answer")
    assert lesson.reveal().figure in "".join(page.heard)
    dashboard.act("choose", "")
    page.close(), dashboard.close()


def test_a_nickname_stays_text_in_the_join_form(server):
    answer = Visitor(server.url).join(server.code, '"><script>alert("too long")</script>')
    assert answer.status_code == 400 and "<script>alert" not in answer.text


def test_wrong_codes_are_slowed_but_the_qr_code_works(tmp_path):
    with serve(tmp_path) as server:
        visitor = Visitor(server.url)
        ticket = re.search(r'action="([^"]*\?t=[^"]*)"', visitor.get(f"/join/{server.code}").text)
        answers = [visitor.get("/join/0").status_code for _guess in range(60)]
        assert set(answers[:20]) == {404} and 429 in answers
        assert visitor.get(ticket[1]).status_code == 200


def test_an_allowance_refills_with_time(monkeypatch):
    now, allowance = [100.0], admission.Allowance(3, 0.5)
    monkeypatch.setattr(admission.time, "monotonic", lambda: now[0])
    assert [allowance.spend("a") for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("b")
    now[0] += 2
    assert [allowance.spend("a") for _ in range(2)] == [True, False]
