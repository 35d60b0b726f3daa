"""The jobs on people, given tables with known acts."""

import inspect

import pandas as pd
import pytest
from mail import START

from letterbook.analytics.people.expertise import find_expertise
from letterbook.analytics.people.relationships import find_relationships
from letterbook.analytics.people.roles import find_roles
from letterbook.analytics.people.titles import rung_of
from letterbook.analytics.people.topics import find_topics
from letterbook.evaluation.people import ordered_pairs, reciprocal_rank

NAMES = {
    "ada": "Ada Quill",
    "ben": "Benjamin Thackray",
    "cleo": "Cleo Varga",
    "dan": "Dan Orme",
    "eve": "Eve van Pell",
    "fay": "Fay Lund",
    "gus": "Gus Ames",
    "hal": "Hal Rook",
}
STAFF = ["ben", "cleo", "dan", "eve"]


class Office:
    """Mail as tables. A person's id is their key in NAMES."""

    def __init__(self):
        self.rows, self.copies, self.agents, self.requests = [], [], [], []
        self.outsiders = set()

    def send(self, sender, to, *acts, text="", subject="", signature="", day=0, bulk=False, parent=None, times=1):
        for _ in range(times):
            id = f"m{len(self.rows):03}"
            sent_at = START + pd.Timedelta(days=day, minutes=len(self.rows))
            self.rows.append((id, sender, to.split(), list(acts), text, subject, signature, sent_at, bulk, parent))
        return id

    def tables(self):
        columns = ["id", "sender", "to", "acts", "text", "subject", "signature", "sent_at", "bulk", "parent"]
        mail = pd.DataFrame(self.rows, columns=columns).astype({"parent": "str"})
        recipients = mail[["id", "to"]].explode("to").set_axis(["message", "person"], axis=1).astype("str")
        people = pd.DataFrame({"id": NAMES.keys(), "name": NAMES.values(), "kind": "person", "custodian": False})
        copies = pd.DataFrame(self.copies, columns=["message", "sender", "custodian"], dtype="str")
        requests = ["message", "kind", "sender", "recipient", "status", "answer"]
        return {
            "messages": mail[["id", "sender", "text", "subject", "signature", "sent_at"]],
            "message_acts": mail[["id", "acts", "bulk"]],
            "recipients": recipients.assign(field="to", implied=False).reset_index(drop=True),
            "people": people.assign(organisation=[id if id in self.outsiders else "mill" for id in NAMES]),
            "links": mail[["id", "parent"]].dropna().rename(columns={"id": "message"}),
            "copies": copies.assign(outgoing=copies.custodian.notna()),
            "agents": pd.DataFrame(self.agents, columns=["message", "person"], dtype="str"),
            "requests": pd.DataFrame(self.requests, columns=requests, dtype="str"),
        }

    def analyse(self, method="default", **given):
        tables = self.tables() | given
        for job in (find_roles, find_relationships, find_topics, find_expertise):
            wanted = {name: tables[name] for name in inspect.signature(job).parameters if name != "method"}
            tables |= job(**wanted, method=method) | given
        return tables


def pairs(table, *columns):
    return set(table[list(columns or ("person", "other"))].itertuples(index=False, name=None))


@pytest.fixture
def office():
    return Office()


@pytest.fixture
def team(office):
    """Ada leads four people, who also write to each other as equals."""
    for member, peer in zip(STAFF, [*STAFF[1:], STAFF[0]], strict=True):
        office.send(member, "ada", "request_advice", times=3)
        office.send("ada", member, "decide", "request_action", "plan", times=3)
        office.send(member, "ada", "done", "deliver", times=2)
        office.send(member, peer, "deliver", text="I spoke to Ada Quill.", times=8)
    return office


def test_the_one_who_is_asked_and_decides_leads(team):
    found = team.analyse()
    profiles = found["profiles"].set_index("id")
    assert profiles.seniority.idxmax() == "ada"
    assert profiles.role.ada == "director"
    assert {"in_request_advice", "out_decide"} <= set(profiles.high.ada)
    assert profiles.named_by.ada == 4
    assert pairs(found["reports_to"]) == {(member, "ada") for member in STAFF}
    assert "sent 12 (12 decide, 12 request_action, 12 plan)" in found["roles"].set_index("person").reason.ada


def test_no_line_is_drawn_across_organisations_or_from_one_message(team):
    team.outsiders.add("eve")
    team.send("fay", "ada", "request_advice")
    assert pairs(team.analyse()["reports_to"]) == {(member, "ada") for member in ("ben", "cleo", "dan")}


def test_leuskis_profile_is_over_all_of_a_persons_mail(team):
    found = team.analyse("leuski")
    profiles = found["profiles"].set_index("id")
    assert profiles.out_plan.ada == profiles.in_request_advice.ada == 12 / 32
    assert profiles.out_decide.isna().all()
    assert set(profiles.high.ada) == {"out_plan", "out_request_action", "in_request_advice"}
    assert "out_deliver" in profiles.low.ada
    assert profiles.role.ada == "director"
    assert pairs(found["reports_to"]) == {(member, "ada") for member in STAFF}


def test_leuskis_secretary_and_student(team):
    team.send("ada", "fay", "request_action", times=6)
    team.send("gus", "ben", "request_advice", "request_meeting", times=6)
    team.send("hal", "gus dan", "deliver", times=6)
    team.send("ben", "hal ada", "deliver", times=12)
    found = team.analyse("leuski")
    assert {("fay", "assistant"), ("gus", "learner")} <= pairs(found["profiles"], "id", "role")
    assert pairs(found["assists"]) == {("fay", "ada")}
    assert pairs(found["advises"]) == {("ben", "gus")}


def test_little_mail_gives_no_role_and_an_unseen_direction_no_mark(team):
    team.send("fay", "ben", "decide")
    team.send("ben", "gus", "request_info", times=9)
    profiles = team.analyse()["profiles"].set_index("id")
    assert profiles.role.fay == profiles.role.gus == "not enough mail"
    assert pd.isna(profiles.seniority.fay)
    assert pd.isna(profiles.out_deliver.gus)
    assert profiles.high.gus == ["in_request_info"]
    assert not [feature for feature in profiles.low.gus if feature.startswith("out")]


def test_a_sender_of_bulk_mail_has_no_role_rank_or_expertise(team):
    team.send("hal", "ada ben", "deliver", subject="Weir levels", bulk=True, times=30)
    team.send("hal", "ada", "deliver", subject="Weir levels", times=2)
    team.send("ben", "hal", "request_info", subject="Weir gates", times=6)
    found = team.analyse()
    hal = found["profiles"].set_index("id").loc["hal"]
    assert hal.bulk_sender and pd.isna(hal.role) and pd.isna(hal.seniority)
    assert "hal" not in {*found["expertise"].person, *found["roles"].person}
    assert found["ties"].set_index(["sender", "person"]).messages["hal", "ada"] == 32


def test_a_change_of_role_shows(team):
    team.send("fay", "gus", "done", "commit", times=30)
    team.send("gus", "fay", "request_action", times=30)
    team.send("fay", "gus", "request_meeting", "amend", "request_action", "plan", times=30, day=400)
    team.send("gus", "fay", "deliver", times=30, day=400)
    roles = team.analyse()["roles"].query("person == 'fay'")
    assert list(zip(roles.name, roles.first_seen.dt.year, strict=True)) == [
        ("implementer", 2021),
        ("coordinator", 2022),
    ]


def test_private_mail_is_kept_apart(team):
    team.outsiders.add("gus")
    team.send("gus", "ada", "request_action", text="Mum's birthday is on Sunday. Bring the kids.")
    reply = team.send("ada", "gus", "commit", text="Of course.")
    found = team.analyse()
    assert found["message_spheres"].set_index("id").sphere[reply] == "private"
    assert pairs(found["roles"].query("person == 'ada'"), "name", "sphere") == {
        ("director", "work"),
        ("private correspondent", "private"),
    }
    assert found["profiles"].set_index("id").sent.ada == 12
    assert found["ties"].set_index(["sender", "person"]).sphere["ada", "gus"] == "private"


def test_titles_are_dated_claims_under_the_senders_own_name(office):
    first = office.send("ben", "ada", signature="Ben Thackray\nMill Ltd\nSenior Analyst\n01632 960100")
    office.send("ben", "ada", text="Thanks.\n\nBen Thackray, Director of Weirs", day=400, times=2)
    office.send("cleo", "ada", text="Write to:\nDan Orme\nVice President", signature="Cleo Varga")
    office.send("dan", "ada", text="Dan Orme\nI will ask the manager")
    found = office.analyse()
    titles = found["titles"].set_index("title")
    assert pairs(found["titles"], "person", "title", "messages") == {
        ("ben", "Senior Analyst", 1),
        ("ben", "Director of Weirs", 2),
    }
    assert titles.examples["Senior Analyst"] == [first]
    assert found["profiles"].set_index("id").signed_title.ben == "Director of Weirs"


def test_titles_have_their_usual_order():
    ladder = ["Assistant to the President", "Account Manager", "Plant Manager", "Assistant General Counsel"]
    ladder += ["Vice President, Sales", "Managing Director"]
    assert [rung_of(title) for title in ladder] == [0, 1, 2, 3, 4, 5]


def test_every_sign_of_writing_for_another(office):
    office.send("ben", "fay", signature="Ben Thackray\nExecutive Assistant to Ada Quill")
    office.send("ada", "hal", text="Sorry for the delay.\n\nFay Lund\nAssistant to Ada Quill")
    office.send("cleo", "hal", text="I am writing on behalf of Eve van Pell.")
    office.send("eve", "hal", text="Please call my assistant, Gus Ames.")
    office.agents.append((office.send("dan", "hal"), "cleo"))
    filed = [office.send("gus", "hal") for _ in range(3)]
    office.copies += [(message, "gus", "dan") for message in filed] + [(filed[0], "dan", None)]
    found = office.analyse()
    assert pairs(found["proxies"].explode("signs"), "agent", "principal", "signs") == {
        ("ben", "ada", "named assistant"),
        ("fay", "ada", "named assistant"),
        ("cleo", "eve", "on behalf of"),
        ("gus", "eve", "named assistant"),
        ("cleo", "dan", "sender header"),
        ("gus", "dan", "sent folder"),
        ("gus", "dan", "differing copies"),
    }
    assert pairs(found["assists"]) == {("ben", "ada"), ("fay", "ada"), ("gus", "eve"), ("gus", "dan")}


def test_misfiled_mail_and_passing_remarks_make_no_assistant(office):
    office.copies += [(office.send("ben", "ada"), "ben", "ada") for _ in range(4)]
    office.send("cleo", "dan", text="They signed the lease on behalf of Ada Quill. Ask the assistant to Ada Quill.")
    assert office.analyse()["proxies"].empty


def test_reporting_lines_that_the_mail_states(office):
    office.send("hal", " ".join(NAMES), text="Ben Thackray joins us today. Ben will report to Ada Quill.", bulk=True)
    office.send("cleo", "hal", text="I now report directly to Eve van Pell. Send the report to Dan Orme.")
    office.send("dan", "hal", text="Here are my direct reports:\n- Fay Lund\n- Gus Ames\n\nAsk Cleo Varga for hers.")
    assert pairs(office.analyse()["reports_to"], "person", "other", "basis") == {
        ("ben", "ada", "stated"),
        ("cleo", "eve", "stated"),
        ("fay", "dan", "listed by the manager"),
        ("gus", "dan", "listed by the manager"),
    }


def test_advice_flows_one_way_and_not_from_a_manager(team):
    team.outsiders.add("gus")
    for asker, adviser in [("ada", "gus"), ("ben", "ada"), ("cleo", "dan"), ("dan", "cleo")] * 2:
        team.send(adviser, asker, "propose", parent=team.send(asker, adviser, "request_advice"))
    assert pairs(team.analyse()["advises"]) == {("gus", "ada")}


def test_circles_and_the_one_who_joins_them(office):
    left, right = ["ada", "ben", "cleo"], ["eve", "fay", "gus", "hal"]
    for circle in (left, right, ["ada", "ben", "cleo", "dan"], ["dan", "eve"], ["dan", "fay"], ["dan", "gus"]):
        for one in circle:
            office.send(one, " ".join(other for other in circle if other != one), times=3 if len(circle) > 2 else 1)
    positions = office.analyse()["positions"].set_index("id")
    assert positions.circle[left].nunique() == positions.circle[right].nunique() == 1
    assert positions.circle.ada != positions.circle.hal
    assert list(positions.index[positions.go_between]) == ["dan"]


@pytest.mark.parametrize(("method", "expertise", "trust"), [("default", 4, 2 / 3), ("leuski", 2, 1)])
def test_expertise_trust_and_follow_through(office, method, expertise, trust):
    asked = office.send("ada", "ben", "request_info")
    answer = office.send("ben", "ada", "deliver", "commit", parent=asked)
    office.send("ada", "ben", "acknowledge", parent=answer)
    office.send("ben", "ada", "deliver")
    unanswered = office.send("cleo", "ben", "request_action")
    untold = office.send("dan", "eve ben", "request_advice")
    office.requests += [
        (asked, "request", "ada", "ben", "answered", answer),
        (unanswered, "request", "cleo", "ben", "no reply in this archive", None),
        (untold, "request", "dan", "ben", "cannot tell", None),
        (answer, "promise", "ben", "ada", "no follow-up in this archive", None),
    ]
    tables = office.tables()
    tables["recipients"].loc[len(tables["recipients"]) - 1, "field"] = "cc"
    about = pd.DataFrame({"message": tables["messages"].id, "topic": "weirs"})
    found = office.analyse(method, message_topics=about, recipients=tables["recipients"])
    ben = found["expertise"].set_index("person").loc["ben"]
    assert (ben.expertise, ben.statements, ben.requests) == (expertise, 2, 3)
    assert ben.trust == pytest.approx(trust, abs=1e-3)
    assert (ben.requests_answered, ben.requests_traceable, ben.promises_done, ben.promises_traceable) == (1, 2, 0, 1)
    assert ben.examples[0] == answer


def test_topics_are_named_by_their_words_and_not_by_people(office):
    for word in ("one", "two", "three"):
        office.send("ada", "ben", subject=f"Sluice gate {word}", text="Benjamin, the sluice gate hinge is rusty.")
        office.send("ben", "ada", subject=f"Flour price {word}", text="Ada, the flour price rose with wheat.")
    names = sorted(office.analyse()["topics"].name)
    assert [name.split(",")[0] for name in names] == ["Flour price", "Sluice gate"]
    assert "benjamin" not in " ".join(names).lower()


@pytest.mark.parametrize("method", ["default", "leuski"])
def test_the_order_of_rows_does_not_matter(team, method):
    for number, subject in enumerate(["Sluice gate", "Flour price", "Sluice hinge", "Wheat price"] * 3):
        team.send(STAFF[number % 4], "ada fay", "deliver", subject=f"{subject} {number}", text=subject)
    tables = team.tables()
    found = team.analyse(method)
    shuffled = team.analyse(method, **{name: rows.sample(frac=1, random_state=0) for name, rows in tables.items()})
    for name in found.keys() - tables.keys():
        assert sorted(found[name].to_csv(index=False).split("\n")) == sorted(
            shuffled[name].to_csv(index=False).split("\n")
        )


def test_the_measures():
    assert ordered_pairs(pd.Series([1, 2, 3, 3]), pd.Series([0.1, 0.9, 0.5, None])) == 3 / 5
    assert reciprocal_rank(pd.Series(["Ada Quill", "Ben Thackray"]), ["Cleo Varga", "Benjamin Thackray"]) == 0.5
