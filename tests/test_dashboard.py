"""A reader's journeys, in Chromium."""

import csv
import json
import re
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from urllib.parse import quote, urlsplit

import pytest
from browser import Visitor, chromium, dashboard, find_chromium
from conftest import skip_without
from mail import ADA, BEN, folder, message

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.dashboard.views import PAGES

MARKUP = "=1+1 <img src=x onerror=window.ran=1> ![a](/x) **b** :red[c] $d$"


@pytest.fixture(scope="module")
def browser():
    skip_without([] if find_chromium() else ["Chromium on PATH"], "The dashboard's tests")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def _reader(browser, embedded_sample):
    with dashboard(embedded_sample) as address:
        visitor = Visitor(browser, address)
        visitor.hosts = set()
        visitor.page.on("request", lambda request: visitor.hosts.add(urlsplit(request.url).hostname))
        visitor.load()
        yield visitor


@pytest.fixture
def reader(_reader):
    yield _reader
    assert _reader.hosts - {None} == {"127.0.0.1"}


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=isinstance(name, str))


def downloaded(reader, label):
    with reader.page.expect_download() as download:
        reader.page.get_by_role("button", name=label).first.click()
    return download.value.path().read_bytes()


def ruling(archive):
    return explore.search(archive, '"I have decided to go ahead with Project Kestrel"').id[0]


def test_every_page_and_view_is_drawn(reader, embedded_sample):
    id = ruling(embedded_sample)
    needs = {
        "person": "id=Ruth+Adler",
        "relationship": "id=Ruth+Adler&other=Dot+Finch",
        "task": f"id={id}",
        "message": f"id={id}",
        "messages": f"ids={id}",
        "decisions": "topic=Kestrel",
        "access": "kind=private",
    }
    for name in PAGES:
        reader.go(f"{name.removeprefix('overview')}?{needs.get(name, '')}")
        views = reader.page.get_by_test_id("stButtonGroup").first.locator("button")
        for number in range(max(1, views.count())):
            if number:
                reader.click(views.nth(number))
            assert "are invented" in reader.text
            assert reader.page.locator("table").count(), reader.text
            assert not reader.page.locator(".fault, [data-testid=stAlert]").count(), reader.page.url


def test_a_number_opens_the_messages_that_it_counts(reader):
    reader.go("")
    finch = reader.table("Mailboxes").get_by_role("row", name="finch-d")
    assert "2024-01 to 2024-09" in finch.get_by_role("cell").last.inner_text()
    received = link(finch, re.compile(r"^\d+$")).first
    number = received.inner_text()
    reader.click(received)
    assert reader.table(f"{number} messages").is_visible()
    rows = list(csv.DictReader(downloaded(reader, "CSV").decode("utf-8-sig").splitlines(keepends=True)))
    assert len(rows) == int(number)


def test_from_a_name_to_an_assistant_and_a_citation(reader):
    reader.go("people")
    reader.type("Name or address", "margaret")
    reader.click(link(reader.page, "Margaret Okafor"))
    line = reader.table("Relationships").get_by_role("row", name="is assisted by Colin Pryce")
    reader.click(line.get_by_role("link").last)
    reader.click(reader.page.locator("table a[href*='message?']"))
    assert re.search("SHA-256 [0-9a-f]{64}", reader.page.locator(".citation").inner_text())
    with reader.step() as page:
        page.go_back()
    assert reader.page.locator("h1").inner_text() == "Evidence"


def test_a_decision_is_traced_to_its_words_and_its_original(reader):
    reader.go("decisions")
    reader.type("The matter", "Kestrel")
    assert "Henrik Sjöberg" in reader.table("The story").get_by_role("row", name="objected").first.inner_text()
    assert b"I have decided" in downloaded(reader, "Dossier, as a web page")
    reader.click(link(reader.table("Likeliest rulings"), "Kestrel: my decision"))
    assert "I have decided to go ahead" in reader.page.locator("mark.settles").first.inner_text()
    reader.click(reader.page.get_by_text("The original, with its headers"))
    assert "X-Letterbook-Sample" in reader.page.locator(".raw").text_content()
    assert b"Subject: Kestrel: my decision" in downloaded(reader, "Download the original")


def test_a_search_is_narrowed_bookmarked_and_corrected(reader, embedded_sample):
    reader.go("search")
    reader.type("Search subjects", "lease OR wharf")
    reader.click(link(reader.page.get_by_role("table", name="From", exact=True), "Ruth Adler"))
    expected = explore.count_matches(embedded_sample, "(lease OR wharf) from:ruth.adler")
    reader.load(reader.page.url.removeprefix(reader.address))
    assert reader.table(f"{expected} messages").is_visible()
    reader.click(link(reader.page, "✕"))
    assert reader.table(f"{explore.count_matches(embedded_sample, 'lease OR wharf')} messages").is_visible()
    reader.type("Search subjects", '"mill lane')
    assert "quotation mark that is not closed" in reader.text


def test_a_person_in_the_graph_is_a_link(reader):
    reader.go("network")
    reader.click(reader.page.get_by_test_id("stVegaLiteChart").get_by_text("Dot Finch"))
    assert reader.page.locator("h1").inner_text() == "Dot Finch"


def test_cypher_only_reads_and_says_when_it_shows_less(reader):
    reader.go("cypher")
    reader.click(link(reader.page, "Who wrote most to whom?"))
    assert "Ruth Adler" in reader.table("Result").inner_text()
    reader.click(reader.page.get_by_test_id("stButtonGroup").get_by_text("Graph"))
    assert reader.page.get_by_test_id("stVegaLiteChart").get_by_text("Ruth Adler").is_visible()
    reader.go("cypher?query=" + quote("MATCH (a:Message), (b:Message), (c:Message) RETURN a.id, b.id, c.id"))
    assert "Only the first 200 rows" in reader.text
    reader.page.get_by_role("textbox", name="Query").fill("MATCH (m) DETACH DELETE m")
    reader.page.get_by_role("button", name="Run").click()
    reader.page.get_by_text("may only read the graph").wait_for()
    reader.wait()


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("person?id=nobody", "Nobody in this archive"),
        ("message", "address is incomplete"),
        ("network?after=soon", "not a date"),
        ("network?after=2030", "None found"),
        ("search?search=zebra&page=x", "0 messages"),
    ],
)
def test_a_mistaken_address_is_explained(reader, path, says):
    reader.go(path)
    assert says in reader.text


def test_an_archive_from_absent_to_built_behind_a_password(browser, tmp_path):
    archive = tmp_path / "archive"
    with dashboard(archive, LETTERBOOK_PASSWORD="sluice gate") as address:
        reader = Visitor(browser, address)
        reader.page.goto(address + "tasks")
        for password in ("sluice", "sluice gate"):
            reader.page.get_by_label("password").fill(password)
            reader.page.get_by_role("button", name="Sign in").click()
        reader.wait()
        assert "letterbook build SOURCE" in reader.text

        odd = f'"{MARKUP}" <ada@mill.example>'
        ask = message(
            f"Ben, could you please send me the report on the weir by Friday? It has {MARKUP}.",
            sender=odd,
            subject=MARKUP,
            id="ask",
        )
        mail = folder(tmp_path / "mail", ask, message("Here it is.", sender=BEN, to=ADA, hours=1, reply_to="ask"))
        workflow.ingest(mail, archive)
        reader.go("tasks?status=open")
        assert "The tasks job has not run" in reader.text

        workflow.analyze(archive)
        for path in ("task?id=ask", "message?id=ask", "requests", "search"):
            reader.go(path)
            assert "<img src=x onerror=window.ran=1>" in reader.text and "invented" not in reader.text
            assert not reader.page.get_by_test_id("stMain").locator("img, .katex, .fault").count()
        assert f"'{MARKUP}" in downloaded(reader, "CSV").decode()
        assert reader.page.evaluate("window.ran") is None
        reader.page.close()


def add_to_the_thread(archive, mail, number):
    reply_to = f"m{number - 1}" if number > 1 else None
    sent = message(f"Gate {number} is stiff.", id=f"m{number}", reply_to=reply_to, hours=number)
    workflow.build(folder(mail / str(number), sent), archive)


def test_an_open_dashboard_follows_two_rebuilds(browser, tmp_path):
    archive, count = tmp_path / "archive", "cypher?query=" + quote("MATCH (m:Message) RETURN count(m) * 111 AS n")
    add_to_the_thread(archive, tmp_path, 1)
    with dashboard(archive) as address:
        reader = Visitor(browser, address)
        reader.load(count)
        assert "111" in reader.table("Result").inner_text()
        reader.go("search?search=gate")
        assert "1 message" in reader.text

        add_to_the_thread(archive, tmp_path, 2)
        add_to_the_thread(archive, tmp_path, 3)
        assert downloaded(reader, "CSV").count(b"is stiff") == 3
        for path, says in ((count, "333"), ("search?search=gate", "3 messages"), ("", "3 found")):
            reader.go(path)
            assert says in reader.text and not reader.page.locator(".notice").count()
        reader.page.close()


def test_a_page_whose_edition_is_deleted_while_it_is_drawn(browser, tmp_path):
    archive, later = tmp_path / "archive", tmp_path / "later"
    add_to_the_thread(archive, tmp_path, 1)
    workflow.curate.note(archive, "Seen.", message="m1")
    add_to_the_thread(shutil.copytree(archive, later), tmp_path, 2)
    with dashboard(archive) as address, closing(sqlite3.connect(Archive(archive).curation.path)) as log:
        reader = Visitor(browser, address)
        # The page reads the curation log between its title and its messages, so the lock holds it there.
        log.execute("BEGIN EXCLUSIVE")
        reader.page.goto(address + "task?id=m1")
        reader.page.get_by_text("1 message").wait_for()
        first = Archive(archive).edition()
        for _ in range(2):
            with Archive(archive).next_edition() as edition:
                shutil.copytree(Archive(later).edition().path, edition.path)
        assert not first.path.exists()
        log.rollback()
        reader.wait()
        assert "2 messages" in reader.text and reader.table("Reply tree").locator("tbody tr").count() == 2
        assert not reader.page.locator(".notice").count()
        reader.page.close()


def test_neo4j_that_is_down_is_reported(browser, embedded_sample, tmp_path):
    archive = shutil.copytree(embedded_sample, tmp_path / "archive")
    (colophon,) = archive.glob("findings/editions/*/colophon.json")
    # Bound and not listening, so that nothing else can be there.
    with socket.socket() as closed, dashboard(archive) as address:
        closed.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        colophon.write_text(json.dumps(json.loads(colophon.read_text()) | {"neo4j": uri}))
        reader = Visitor(browser, address)
        reader.load("tasks")
        assert f"Neo4j at {uri} cannot be reached" in reader.text
        reader.page.close()


def test_a_curator_corrects_and_undoes_on_the_page(browser, tmp_path):
    archive = tmp_path / "archive"
    workflow.build(folder(tmp_path / "mail", message()), archive)

    def enter(form, **fields):
        curator.click(curator.page.get_by_test_id("stRadio").get_by_text(form, exact=True))
        for label, value in fields.items():
            curator.page.get_by_role("textbox", name=label).fill(value)
        curator.click(curator.page.get_by_role("button", name="Enter in the log"))

    def name_once_in_the_graph():
        deadline = time.monotonic() + 120
        while "not yet" in explore.corrections(archive).state[0] and time.monotonic() < deadline:
            time.sleep(0.2)
        return explore.person(archive, "ada@mill.example").name[0]

    with dashboard(archive) as address:
        curator = Visitor(browser, address)
        curator.load()
        curator.go("person?id=ada@mill.example")
        curator.page.get_by_text("Correct, annotate or restrict").click()
        enter("Merge", same="Nobody Atall")
        curator.page.get_by_text("Nobody in this archive is called").wait_for()
        enter("Rename", name="Adelaide Quill")
        curator.page.get_by_text("Renamed Ada Quill to Adelaide Quill").wait_for()
        assert name_once_in_the_graph() == "Adelaide Quill"
        enter("Undo")
        curator.page.get_by_text("undone").wait_for()
        assert name_once_in_the_graph() == "Ada Quill"
