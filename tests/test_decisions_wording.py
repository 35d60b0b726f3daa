import re

import pytest

from letterbook.explore.terms import terms
from letterbook.explore.wording import OBJECTION, wording


@pytest.mark.parametrize(
    ("sentence", "form", "outcome"),
    [
        ("I hereby approve the new weir.", "ruling", "accepted"),
        ("Approved, and overdue.", "ruling", "accepted"),
        ("After much thought I approve it.", "ruling", "accepted"),
        ("Since nobody is against it, the weir is approved.", "declaration", "accepted"),
        ("I am afraid I have to decline.", "ruling", "rejected"),
        ("Yes, go ahead.", "declaration", "accepted"),
        ("It’s my pleasure to accept the design.", "ruling", "accepted"),
        ("I see no reason to wait, so I'm accepting it.", "ruling", "accepted"),
        ("I am rejecting this plan.", "ruling", "rejected"),
        ("I will not approve 20%.", "ruling", "rejected"),
        ("We have decided not to proceed.", "ruling", "rejected"),
        ("We have decided to paint it blue.", "ruling", "decided"),
        ("I withdraw the motion.", "ruling", "withdrawn"),
        ("The motion is now deferred.", "declaration", "deferred"),
        ("The board approved the weir yesterday.", "report", "accepted"),
    ],
)
def test_decisions_stated_as_made(sentence, form, outcome):
    assert wording(sentence) == (form, outcome)


@pytest.mark.parametrize(
    "sentence",
    [
        "If the weir is approved, we start in May.",
        "Has the weir been approved?",
        "I will approve it on Friday.",
        "It is not approved.",
        "If nobody minds, I accept the weir.",
        'She wrote "I approve',
        "I hope that it is accepted.",
        "Please approve the weir.",
        "I accept your point.",
        "I approve of the colour.",
        "It was previously approved.",
        "I am happy to accept small patches.",
        ">>> approved",
        "I accept that it is late.",
        "I withdraw my objection.",
        "Now that the weir is approved, who builds it.",
    ],
)
def test_talk_of_deciding_is_no_decision(sentence):
    assert wording(sentence) is None


def test_plain_objections():
    assert all(re.search(OBJECTION, text) for text in ["I strongly object.", "I vote not to buy.", "No.\n-1 on this"])
    assert not any(re.search(OBJECTION, text) for text in ["I don't object.", "It returns -1 on failure."])


@pytest.mark.parametrize("topic", ["bug 412", "Bug-412", "BUG412", "the decision on bug #412"])
def test_a_numbered_matter_is_told_from_its_neighbours(topic):
    wanted = terms(topic)
    assert wanted.named_in("Bug 0412 is closed.") and not wanted.named_in("Bug 4120 is closed.")
    assert wanted.rival_in("Bug 413 is closed.") and not wanted.rival_in("Bug 412 is closed.")
