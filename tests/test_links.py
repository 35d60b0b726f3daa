import pytest
from mail import ADA, BEN, CLEO, assembled, message

from letterbook.analytics.links.paper import VARIANTS
from letterbook.workflow.jobs import run

GATE = "The north gate of the weir jams whenever the river rises above the second mark on the post."
SLUICE = "We could borrow the hand winch from the forge and lift the sluice boards one at a time instead."
PAINT = "I would sooner repaint the whole footbridge in June, while the water is low and the days are long."


def links(*mail, method="default"):
    tables = assembled(*mail)
    first_word = tables["messages"].set_index("id").text.str.split().str[0]
    found = run("links", method, tables)["links"]
    assert found.confidence.between(0, 1).all()
    return {(first_word[row.message], first_word[row.parent], row.method) for row in found.itertuples()}


def reply(words, quoted, sender, hours, subject="Re: Weir"):
    return message(f"> {quoted}\n\n{words}", sender=sender, to=None, subject=subject, hours=hours)


DEBATE = [
    message(GATE, to=None),
    reply(SLUICE, GATE, BEN, 1.1),
    reply(PAINT, GATE, CLEO, 2.2),
    reply("Agreed, the winch will do.", SLUICE, ADA, 3.3, subject="Winch (was: Weir)"),
]


def test_the_quoted_message_is_the_parent_whatever_came_between():
    assert links(*DEBATE) == {("We", "The", "quote"), ("I", "The", "quote"), ("Agreed,", "We", "quote")}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_papers_variants_link_to_the_most_similar_earlier_message(variant):
    assert ("We", "The", f"similarity ({variant})") in links(*DEBATE, method=variant)


def test_a_reply_that_quotes_nothing_is_linked_by_its_context():
    answer = message("Ada, I will look at it today.", sender=BEN, to=ADA, subject="Re: Weir", hours=0.4)
    assert links(message(GATE), answer) == {("Ada,", "The", "context")}


def test_fresh_messages_with_one_subject_are_not_linked():
    assert links(message(GATE, subject="Lunch"), message(PAINT, subject="Lunch", sender=CLEO, hours=900)) == set()


def test_headers_win_and_a_missing_parent_is_not_replaced():
    stated = message(f"> {GATE}\n\nStated.", reply_to="b", sender=CLEO, subject="Re: Weir", hours=2)
    orphan = message("Orphan.", reply_to="lost", sender=BEN, to=ADA, subject="Re: Weir", hours=3)
    assert links(message(GATE), message(PAINT, id="b", subject="Paint"), stated, orphan) == {("Stated.", "I", "header")}


def test_a_quoted_chain_links_recovered_messages():
    def block(author, clock, subject, words):
        header = f"From: {author}\nSent: Sunday, February 28, 2021 {clock}\nSubject: {subject}"
        return f"\n\n-----Original Message-----\n{header}\n\n{words}"

    body = "Agreed." + block(BEN, "4:10 PM", "RE: Weir", SLUICE) + block(ADA, "2:25 PM", "Weir", GATE)
    assert links(message(body, subject="RE: Weir")) == {("Agreed.", "We", "chain"), ("We", "The", "chain")}


def test_a_parent_may_be_stamped_later_than_its_reply():
    assert links(message(GATE, hours=5), reply(SLUICE, GATE, BEN, 1.1)) == {("We", "The", "quote")}
