import pytest

from letterbook.ingest.zones import Zones, split_zones

RULE = "_" * 47
WIDE_RULE = "-" * 78


@pytest.mark.parametrize(
    "footer",
    [
        f"{RULE}\nStaff mailing list\nstaff@lists.example.org",
        f"{RULE}\nLista de correo de panaderos\nhttp://example.org/\n\nAlojada por http://example.net/",
        f"{WIDE_RULE}\nFaster builds, today!\nTry them free.\nhttp://example.org/ad",
        f"{'-' * 50}\nFaster builds!\nhttp://example.org/ad\n{RULE}\nDev mailing list\ndev@example.org",
        f"{'-' * 20} Groups Sponsor {'-' * 20}~-->\nRent films.\nhttp://example.org/ad\n{'-' * 50}~->",
        f"{RULE}\nGet your free email at http://example.org",
        "--~--~---------~--~----~\nTo post to this group, send email to dev@example.org",
        "--\nThis message was sent by the tracker\n(v7.6)",
        "You are currently subscribed to Daily Bread.\n\nOld issues are kept on our site, at\nhttp://example.org/old",
        "To be removed, reply with the word REMOVE.",
        "Copyright 2001 Acme İnşaat. All rights reserved.",
    ],
)
def test_footer(footer):
    assert split_zones(f"It is done.\n\n{footer}\n") == Zones("It is done.")


def test_a_signature_above_a_footer_is_found():
    zones = split_zones("Done.\n\nAnn Lee\nDirector\n\n--\n**********\nArchives: http://example.org/listinfo/dev\n")
    assert zones == Zones("Done.", "Ann Lee\nDirector")


def test_a_sponsor_below_a_patch():
    patch = "--- a.c\n+++ b.c\n@@ -1 +1 @@\n-a\n+b"
    assert split_zones(f"Try:\n{patch}\n\n{WIDE_RULE}\nFaster builds!\nhttp://example.org/ad\n").text == "Try:"


@pytest.mark.parametrize(
    "body",
    [
        "Hello,\n\nTo be removed from the rota, see Bo.\n\nThe new rota starts on Monday and runs until May.",
        "Hello,\n\nThis message was sent to me by mistake.",
        "This message was sent to the whole floor.",
        f"Draft below.\n\n{RULE}\nI asked the mailing list at http://example.org/dev about it.",
        f"See the notes [1].\n\n{WIDE_RULE}\n[1] The minutes\nhttp://example.org/minutes",
    ],
)
def test_own_text_that_resembles_a_footer(body):
    assert split_zones(body) == Zones(body)


@pytest.mark.parametrize(
    "announcement",
    [
        "Ann Lee commented on OVEN-12:\n-----------------------------",
        "--- Comment #6 from Ann Lee <ann@example.org> ---",
        "Ann Lee <ann@example.org> changed:\n\n--- Comment #1 from Ann Lee <ann@example.org> ---",
    ],
)
def test_a_trackers_announcement(announcement):
    assert split_zones(f"{announcement}\n\nIt is done.\n") == Zones("It is done.")
