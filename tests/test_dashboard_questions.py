"""The functions and commands behind the pages that count over the whole archive."""

import hashlib
import json

import pytest
from click.testing import CliRunner
from mail import BEN, folder, message, rows

from letterbook import explore, workflow
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError

RUTH = "ruth.adler@tarnwick.example"


@pytest.mark.parametrize(
    ("filters", "pattern"),
    [
        ({}, "(m:Message)"),
        ({"sender": RUTH}, "(:Person {name: 'Ruth Adler'})-[:SENT]->(m:Message)"),
        ({"person": RUTH}, "(:Person {name: 'Ruth Adler'})-[:SENT|SENT_TO]-(m:Message)"),
        (
            {"to_organisation": "Averlywater.example"},
            "(m:Message)-[:SENT_TO]->(:Person {organisation: 'averlywater.example'})",
        ),
        ({"act": "refuse", "direct": True}, "(m:Message) WHERE 'refuse' IN m.acts AND m.direct"),
        ({"origin": "recovered"}, "(m:Message) WHERE m.recovered"),
        ({"mailbox": "finch-d"}, "(c:Copy)-[:COPY_OF]->(m:Message) WHERE c.mailbox ENDS WITH '/finch-d'"),
    ],
)
def test_filters_choose_what_the_graph_does(sample, filters, pattern):
    expected = {id for (id,) in rows(sample, f"MATCH {pattern} RETURN m.id")}
    assert expected and set(explore.find_messages(sample, None, **filters).id) == expected
    assert (
        explore.count_messages(sample, **filters) == explore.months(sample, **filters).messages.sum() == len(expected)
    )


def test_filters_agree_with_the_search_syntax(sample):
    found = explore.find_messages(sample, None, search="kestrel", after="2024-03", before="2024-04-18")
    assert set(found.id) == set(explore.search(sample, "kestrel after:2024-03 before:2024-04-18", None).id)
    assert explore.find_messages(sample, 2, 3, search="kestrel").id.equals(
        explore.search(sample, "kestrel").id[3:5].reset_index(drop=True)
    )


def test_each_facet_counts_what_its_filter_leaves(sample):
    facets = explore.facets(sample, 2, search="lease")
    assert set(facets.facet) == {"sender", "recipient", "from_organisation", "act"}
    for row in facets.itertuples():
        assert explore.count_messages(sample, search="lease", **{row.facet: row.value}) == row.messages


def test_mailboxes_show_what_is_missing(sample):
    finch = explore.mailboxes(sample).set_index("mailbox").loc["finch-d"]
    assert (finch.custodian, finch.sent, finch.no_sent, finch.no_received) == (
        "Dot Finch",
        0,
        ["2024-01 to 2024-09"],
        [],
    )
    for cell in explore.coverage(sample).query("mailbox == 'okafor-m'").to_dict("records"):
        assert cell.pop("messages") == explore.count_messages(sample, **cell)


def test_ties_count_the_mail_each_way(sample):
    tie = explore.network(sample, person=RUTH, act="propose").iloc[0]
    assert tie.person == "Ruth Adler"
    for number, sender, recipient in ((tie.sent, RUTH, tie.other_id), (tie.received, tie.other_id, RUTH)):
        assert number == explore.count_messages(sample, sender=sender, recipient=recipient, act="propose", direct=True)
    few = explore.network(sample, people=5, limit=None)
    assert len({*few.person, *few.other}) == 5


def test_a_tie_that_begins_in_the_second_period(sample):
    change = explore.network_change(sample, (None, "2024-06"), ("2024-06", None), limit=None, person=RUTH)
    landlord = change[change.other == "Fiona Marsh"].iloc[0]
    assert (landlord["first"], landlord["second"], landlord.seen) == (0, 3, "only in the second")


def test_mail_past_the_manager(sample):
    found = explore.bypasses(sample, None)
    assert ("Dot Finch", "Margaret Okafor") in set(zip(found.person, found.senior, strict=True))
    for row in found.itertuples():
        upward = {"sender": row.person_id, "recipient": row.senior_id, "direct": True}
        assert row.total == explore.count_messages(sample, **upward)
        assert row.messages == explore.count_messages(sample, **upward, without=row.manager_id)


def test_outside_organisations_and_through_whom(sample):
    firm = explore.organisations(sample, limit=None).set_index("organisation").loc["pelangi-circuits.example"]
    assert (firm.through, firm.contact) == ("Ruth Adler", "Mei Ling Tan")
    inward = {"from_organisation": "pelangi-circuits.example", "to_organisation": "tarnwick.example"}
    assert firm.received == explore.count_messages(sample, **inward)
    assert explore.dealings(sample, "pelangi-circuits.example").through[0] == "Ruth Adler"
    assert "pelangi-circuits.example" not in set(explore.organisations(sample, person="Dot Finch").organisation)


def test_request_statuses_count_the_ledger(sample):
    ledger = explore.requests(sample, to=RUTH, kind="request", limit=None)
    counts = explore.request_statuses(sample, to=RUTH, kind="request")
    assert dict(zip(counts.status, counts.requests, strict=True)) == ledger.status.value_counts().to_dict()


def test_a_message_in_full(sample):
    id = explore.search(sample, '"I object to this, strongly"').id[0]
    letter = explore.message(sample, id)
    assert all(letter.about.text[0][act.start : act.stop] == act.sentence for act in letter.acts.itertuples())
    assert tuple(letter.related.loc[0, ["relation", "sender"]]) == ("replies to", "Ruth Adler")
    sha256 = letter.copies.sha256[0]
    assert explore.find_message(sample, sha256) == explore.find_message(sample, f"<{letter.about.message_id[0]}>") == id
    assert "Ruth" in explore.quotes(sample, sha256).author[0] and letter.about.message_id[0] in letter.citation


def test_a_recovered_message_leads_to_where_it_is_quoted(sample):
    letter = explore.message(sample, explore.find_messages(sample, origin="recovered").id[0])
    assert letter.copies.empty and len(letter.related) and "Survives only" in letter.citation


def test_a_retired_id_leads_to_its_successor_and_odd_dates_are_counted(tmp_path):
    text, archive = "The north gate of the weir will be shut for repairs all next week.", tmp_path / "archive"
    workflow.ingest(folder(tmp_path / "later", message(text, id="gate", hours=0.01)), archive)
    retired = explore.find_message(archive, "gate")
    earlier = message(text, id="gate"), message("When?", sender=BEN, Date=None)
    workflow.ingest(folder(tmp_path / "earlier", *earlier), archive)
    assert retired != explore.find_message(archive, retired) == explore.find_message(archive, "gate")
    assert explore.months(archive).to_numpy().tolist() == [["2021-03", 1], ["undated", 1]]
    assert explore.organisations(archive).empty and not explore.is_sample(archive)
    with pytest.raises(LetterbookError, match="roles job has not run"):
        explore.network(archive)


def test_commands(embedded_sample):
    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--archive", str(embedded_sample)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    found = json.loads(run("messages", "--from", RUTH, "--act", "propose", "--limit", "1", "--format", "jsonl").stdout)
    assert found["sender"] == "Ruth Adler" and "propose" in found["acts"]
    assert (
        hashlib.sha256(run("message", found["id"], "--original").stdout_bytes).hexdigest()
        in run("message", found["id"]).stdout
    )
    assert "2024-09" in run("messages", "--by", "month").stdout
    assert "Dot Finch" in run("mailboxes").stdout
    assert "Margaret Okafor" in run("network").stdout and "Margaret Okafor" in run("bypasses").stdout
    assert (
        "only in the second"
        in run("network", "--before", "2024-06", "--compare", "2024-06", "2025", "--person", RUTH).stdout
    )
    assert "Mei Ling Tan" in run("organisations", "pelangi-circuits.example").stdout
