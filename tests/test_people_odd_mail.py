"""The jobs on people, on the least and the oddest mail."""

import pytest
from mail import ADA, BEN, folder, message

from letterbook import explore, workflow

CROWD = ", ".join(f"reader{number}@mill.example" for number in range(3000))
ARCHIVES = {
    "one message": [message("Please check the weir.")],
    "no words": [message("", subject=None)],
    "no sender": [message("Please check the weir.", sender=None)],
    "no recipient": [message("Please check the weir.", to=None)],
    "only bulk": [message("The weir is shut.", Auto_Submitted="auto-generated")],
    "a crowd": [message("Please check the weir.", to=CROWD)],
    "undated": [
        message(f"Please check weir {n}.\n\nAda Quill\nChief Engineer", sender=one, to=other, Date=None)
        for n in range(6)
        for one, other in ((ADA, BEN), (BEN, ADA))
    ],
}
JOBS = ("roles", "relationships", "topics", "expertise")


@pytest.mark.parametrize("method", ["default", "leuski"])
@pytest.mark.parametrize("mail", ARCHIVES)
def test_every_question_has_an_answer(tmp_path, mail, method):
    archive = tmp_path / "archive"
    workflow.build(folder(tmp_path / "mail", *ARCHIVES[mail]), archive, dict.fromkeys(JOBS, method))
    who = explore.people(archive).id[0]
    for ask in (explore.profile, explore.roles, explore.titles, explore.proxies, explore.correspondents):
        ask(archive, who)
    assert explore.relationships(archive, who).empty
    assert explore.circles(archive).empty
    assert len(explore.person_messages(archive, who))
    assert len(explore.topics(archive)) >= len(explore.person_topics(archive, who))
    assert explore.experts(archive, "weir").trust.between(0, 1).all()
    assert explore.experts(archive, "zeppelin").empty
    assert explore.expert_messages(archive, "zeppelin", who).empty
