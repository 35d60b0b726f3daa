import pytest
from mail import ADA, BEN, CLEO, assembled, message


def from_each(*senders, **headers):
    return [message(f"Note {n}.", sender=sender, hours=n / 7, **headers) for n, sender in enumerate(senders)]


def senders(*mail):
    return assembled(*mail)["messages"].sender.nunique()


@pytest.mark.parametrize(
    "pair",
    [
        ("Ida Vexley <ida@mill.example>", "Vexley, Ida <ivexley@mill.example>"),
        ("Ida Vexley <ida@mill.example>", "Ida Vexley <ida.v@forge.example>"),
        ("Jeffrey Vexley <jv@mill.example>", "Jeff Vexley <jeff@mill.example>"),
        ("John Q Smith <q..smith@mill.example>", "John Q. Smith <john.smith@mill.example>"),
    ],
)
def test_one_person_with_two_addresses_has_a_reason(pair):
    tables = assembled(*from_each(*pair))
    assert tables["messages"].sender.nunique() == 1
    assert tables["addresses"].reason.str.contains("the same").sum() == 2


@pytest.mark.parametrize(
    "pair",
    [
        ("John Smith <john.smith@mill.example>", "John Smith <john.smith@forge.example>"),
        ("John Smith <john.smith@mill.example>", "John Smith <jsmith@mill.example>"),
        ("Ida Vexley <ida.vexley@mill.example>", "Ida Vexley <ida.vexley2@mill.example>"),
        ("Ida A Vexley <ida@mill.example>", "Ida B Vexley <vexley@mill.example>"),
        ("Ida <ida@mill.example>", "Ida <ida@forge.example>"),
        ("Ida Vexley <no.address@mill.example>", "Otto Brandt <no.address@mill.example>"),
        ("Ida Vexley via Weirs <weirs@lists.example>", "Otto Brandt via Weirs <weirs@lists.example>"),
    ],
)
def test_a_common_name_a_list_or_a_shared_address_merges_nobody(pair):
    assert senders(*from_each(*pair)) == 2


def test_answering_mail_sent_to_a_namesake_shows_one_person():
    asked = message("Free?", to="John Smith <john@mill.example>", id="q")
    answer = message("Yes.", sender="John Smith <js@home.example>", to=ADA, reply_to="q", hours=1)
    assert list(assembled(asked, answer)["people"].name.sort_values()) == ["Ada Quill", "John Smith"]


def test_an_exchange_login_is_an_address_too():
    exchange = "Smith, John </O=MILL/OU=NA/CN=RECIPIENTS/CN=JSMITH4>"
    mail = [
        message("A.", sender="john.smith@mill.example", X_From=exchange),
        message("B.", sender="jsmith4@mill.example"),
    ]
    assert senders(*mail) == 1


def test_a_bare_name_is_the_one_bearer_on_that_message():
    header = "From: John Smith\nSent: Sunday, February 28, 2021 9:10 AM\nSubject: Weir"
    reply = message(f"Yes.\n\n-----Original Message-----\n{header}\n\nShut?", to="John Smith <js@forge.example>")
    tables = assembled(reply, message(sender="John Smith <js@mill.example>"))
    author = tables["messages"].query("recovered").sender.map(tables["people"].set_index("id").address)
    assert list(author) == ["js@forge.example"]


def test_mail_with_no_sender_makes_no_pooled_unknown():
    tables = assembled(*from_each(None, None))
    assert tables["messages"].sender.isna().all()
    assert list(tables["people"].name) == ["Ben Thackray"]


def test_kinds_and_organisations():
    mail = from_each(ADA, "no-reply@shop.example", "Help Desk <help@it.mill.co.uk>", "Ida Vexley <ida@gmail.com>")
    people = assembled(*mail, message(to="weirs@mill.example", List_Post="<mailto:weirs@mill.example>"))["people"]
    assert set(people[["address", "kind", "organisation"]].fillna("").itertuples(index=False, name=None)) == {
        ("ada@mill.example", "person", "mill.example"),
        ("ben@mill.example", "person", "mill.example"),
        ("no-reply@shop.example", "automatic", "shop.example"),
        ("help@it.mill.co.uk", "shared", "mill.co.uk"),
        ("ida@gmail.com", "person", ""),
        ("weirs@mill.example", "list", "mill.example"),
    }


def test_the_custodian_sent_the_sent_mail_and_received_the_rest():
    inbox = [("box/inbox", raw) for raw in from_each(BEN, CLEO, to=ADA)]
    people = assembled(*inbox, ("box/sent_items", message()))["people"]
    assert list(people.name[people.custodian]) == ["Ada Quill"]
