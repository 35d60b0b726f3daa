from datetime import UTC, datetime, timedelta, timezone

import pytest

from letterbook.ingest.zones import Quoted, Zones, split_zones

NOTES_LAYOUTS = {
    "name above date": "Ann Lee\n03/26/2001 10:20 AM\n",
    "name beside date": "   Ann Lee                03/26/2001 10:20 AM\n\n",
    "on": "Ann Lee on 03/26/2001 10:20 AM\n",
    "labelled": "From:\tAnn Lee on 03/26/2001 10:20 AM\n",
    "stationery": "\tFrom:  Ann Lee                           03/26/2001 10:20 AM\n\t\n\n",
    "letterhead": "   \n\tAcme Holdings\n\t\n\tFrom:  Ann Lee          03/26/2001 10:20 AM\n\t\n\n",
    "wrapped date": "Ann Lee on 03/26/2001 \n10:20 AM\n",
    "sent by, below": "Ann Lee\n03/26/2001 10:20 AM\nSent by: Kim Aide\n",
    "sent by, between": "Ann Lee\nSent by: Kim Aide\n03/26/2001 10:20 AM\n",
    "respond to": "Ann Lee on 03/26/2001 10:20 AM\nPlease respond to desk@example.org\n",
    "repeated": "03/26/2001 10:20 AM\nAnn Lee\nAnn Lee\n03/26/2001 10:20 AM\n03/26/2001 10:20 AM\n",
}


@pytest.mark.parametrize("layout", NOTES_LAYOUTS)
def test_notes_header(layout):
    fields = "To: Bo Chen/HQ/Acme@Acme, Cy \nDiaz/HQ/Acme@Acme\ncc: Di Eze/HQ/Acme \n\nSubject: Budget\n"
    assert split_zones(f"Agreed.\n\n\n{NOTES_LAYOUTS[layout]}{fields}\nCan we cut it?\n") == Zones(
        text="Agreed.",
        quoted=[
            Quoted(
                kind="reply",
                author="Ann Lee",
                to="Bo Chen/HQ/Acme@Acme, Cy Diaz/HQ/Acme@Acme",
                cc="Di Eze/HQ/Acme",
                date="03/26/2001 10:20 AM",
                sent_at=datetime(2001, 3, 26, 10, 20),
                subject="Budget",
                text="Can we cut it?",
                whole=True,
            )
        ],
    )


@pytest.mark.parametrize(
    "header",
    [
        """
                    Ann Lee
                    <ann.lee@exam        To:     bo@example.org
                    ple.org>             cc:
                                         Subject:     Budget
                    03/26/01 10:20
                    AM
""",
        """
|--------+----------------------->
|        |          Ann Lee      |
|        |          <ann.lee@exam|
|        |          ple.org>     |
|        |          03/26/01     |
|        |          10:20 AM     |
|--------+----------------------->
  >----------------------------------------|
  |       To:     bo@example.org           |
  |       cc:                              |
  |       Subject:     Budget              |
  >----------------------------------------|
""",
        "\n\tAnn Lee <ann.lee@example.org> 03/26/01 10:20 AM \t   To: bo@example.org  cc:   Subject: Budget\n",
    ],
    ids=["columns", "boxes", "one line"],
)
def test_notes_header_laid_out_as_a_table(header):
    zones = split_zones(f"Agreed.\n{header}\n\n\nCan we cut it?\n")
    assert zones.text == "Agreed."
    assert [(q.author, q.to, q.sent_at, q.subject, q.text) for q in zones.quoted] == [
        ("Ann Lee <ann.lee@example.org>", "bo@example.org", datetime(2001, 3, 26, 10, 20), "Budget", "Can we cut it?")
    ]


def test_the_forwarder_is_not_the_author():
    zones = split_zones(
        "fyi\n--Bo\n---------------------- Forwarded by Bo Chen/HQ/Acme on 03/27/2001 \n09:00 AM -----------------\n\n"
        "\tAcme Holdings\n\t\n\tFrom:  Ann Lee           03/26/2001 10:20 AM\n\n"
        "To: Bo Chen/HQ/Acme\ncc:  (bcc: Cy Diaz)\nSubject: Budget\n\nCan we cut it?\n"
    )
    assert zones.text == "fyi\n--Bo"
    assert [(q.kind, q.author, q.cc, q.sent_at) for q in zones.quoted] == [
        ("forward", "Ann Lee", "", datetime(2001, 3, 26, 10, 20))
    ]


def test_outlook_chain_is_nearest_first_also_inside_quotes():
    zones = split_zones(
        "Done.\n\n -----Original Message-----\nFrom: \tLee, Ann [mailto:ann@example.org]\n"
        "Sent:\tMonday, March 26, 2001 1:05 PM\nTo:\tChen, Bo;\nDiaz, Cy\nSubject:\tFW: Budget\n\nPlease sign.\n\n"
        "> From: Di Eze [SMTP:di@example.org]\n> Sent: Friday, March 23, 2001 9:00 AM\n> To: Lee, Ann\n"
        "> Subject: Budget\n>\n> Here it is.\n>  <<budget.xls>>\n"
    )
    assert zones.text == "Done."
    assert [(q.kind, q.author, q.to, q.text, q.whole) for q in zones.quoted] == [
        ("reply", "Lee, Ann <ann@example.org>", "Chen, Bo; Diaz, Cy", "Please sign.", True),
        ("forward", "Di Eze <di@example.org>", "Lee, Ann", "Here it is.", True),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Von: Ann Lee\nGesendet: Dienstag, 3. März 2015 14:05\nAn: Bo\nBetreff: Plan",
        "De : Ann Lee\nEnvoyé : mardi 3 mars 2015 14:05\nÀ : Bo\nObjet : Plan",
        "De: Ann Lee\nEnviado el: martes, 3 de marzo de 2015 14:05\nPara: Bo\nAsunto: Plan",
        "Da: Ann Lee\nInviato: martedì 3 marzo 2015 14:05\nA: Bo\nOggetto: Plan",
        "Van: Ann Lee\nVerzonden: dinsdag 3 maart 2015 14:05\nAan: Bo\nOnderwerp: Plan",
        "Dari: Ann Lee\nKepada: Bo\nTerkirim: Sel, 3 Maret, 2015 14:05\nJudul: Plan",
        "*From:* Ann Lee\n*Sent:* Tuesday, March 3, 2015 2:05 PM\n*To:* Bo\n*Subject:* Plan",
        "From: list [mailto:bounces@example.org] On Behalf Of Ann Lee\nSent: 3/3/15 2:05 PM\nTo: Bo\nSubject: Plan",
    ],
)
def test_header_names(header):
    zones = split_zones(f"Yes.\n\n________________________________\n{header}\n\nReady?")
    assert zones.text == "Yes."
    assert [(q.author, q.to, q.sent_at, q.subject, q.text) for q in zones.quoted] == [
        ("Ann Lee", "Bo", datetime(2015, 3, 3, 14, 5), "Plan", "Ready?")
    ]


@pytest.mark.parametrize(
    "attribution",
    [
        "On Wed, Mar 4, 2015 at 2:05 PM, Ann Lee <ann@example.org> wrote:",
        "On Wed, Mar 4, 2015 at 2:05\u202fPM Ann Lee <\nann@example.org> wrote:",
        "On Wed, Mar 4, 2015 at 2:05 PM, Ann Lee <ann@example.org\n> wrote:",
        "On Wed, Mar 4, 2015 at 2:05 PM, Ann Lee <ann@example.org>\nwrote:",
        "On 3/4/15 2:05 PM, Ann Lee <ann@example.org> wrote:",
        "On 04/03/2015 14:05, Ann Lee <ann@example.org> wrote:",
        "2015-03-04 14:05 Ann Lee <ann@example.org>:",
        "Ann Lee <ann@example.org> wrote on 03/04/2015 02:05:00 PM:",
        "Am 04.03.2015 um 14:05 schrieb Ann Lee <ann@example.org>:",
        "Le mer. 4 mars 2015 à 14:05, Ann Lee <ann@example.org> a écrit :",
        "Le 04/03/2015 ? 14:05, Ann Lee <ann@example.org> a ?crit :",
        "El mié, 4 mar 2015 a las 14:05, Ann Lee <ann@example.org> escribió:",
        "Il giorno mer 4 mar 2015 alle ore 14:05 Ann Lee <ann@example.org> ha scritto:",
        "Em 4 de março de 2015 14:05, Ann Lee <ann@example.org> escreveu:",
        "Op 4 mrt. 2015 om 14:05 heeft Ann Lee <ann@example.org> het volgende geschreven:",
        "ons 4 mars 2015 kl. 14:05 skrev Ann Lee <ann@example.org>:",
        "W dniu 04.03.2015 o 14:05, Ann Lee <ann@example.org> pisze:",
        "ср, 4 мар. 2015 г. в 14:05, Ann Lee <ann@example.org>:",
        "Ann Lee <ann@example.org> 於 2015年3月4日 週三 下午2:05寫道：",
        "Pada 4 Mar 2015 14:05, Ann Lee <ann@example.org> menulis:",
        "On Wednesday, 4 March 2015, 2:05:00 PM +7, Ann Lee <ann@example.org> wrote:",
        ">>> Ann Lee <ann@example.org> 03/04/15 02:05PM >>>",
        ">>>>> Ann Lee <ann@example.org>\n>>>>>     on Wed, 4 Mar 2015 14:05:00 writes:",
    ],
)
def test_attribution(attribution):
    zones = split_zones(f"Yes.\n\n{attribution}\n> Ready?\n")
    assert zones.text == "Yes."
    assert [(q.author, q.sent_at, q.text, q.whole) for q in zones.quoted] == [
        ("Ann Lee <ann@example.org>", datetime(2015, 3, 4, 14, 5), "Ready?", True)
    ]


@pytest.mark.parametrize(
    ("date", "sent_at"),
    [
        ("Wed, 4 Mar 2015 14:05:09 -0330", datetime(2015, 3, 4, 14, 5, 9, tzinfo=timezone(-timedelta(hours=3.5)))),
        ("Wed, 4 Mar 2015 09:05 EST", datetime(2015, 3, 4, 14, 5, tzinfo=UTC)),
        ("Wed Mar 4 14:05:09 2015", datetime(2015, 3, 4, 14, 5, 9)),
        ("25/03/99 12:05 AM", datetime(1999, 3, 25, 0, 5)),
        ("Wed 4/3/2015 2:05 PM", datetime(2015, 3, 4, 14, 5)),
        ("4 March 2015", datetime(2015, 3, 4)),
        ("Wed, Mar 4 14:05", None),
        ("31 February 2015 14:05", None),
    ],
)
def test_date(date, sent_at):
    [quoted] = split_zones(f"-----Original Message-----\nFrom: Ann\nSent: {date}\n\nReady?").quoted
    assert (quoted.date, quoted.sent_at) == (date, sent_at)


def test_answers_between_quoted_lines():
    zones = split_zones(
        "Ann Lee <ann at example.org> writes:\n> Bo Chen wrote:\n>> Ship it?\n> Not yet.\n\nWhy not?\n\n"
        "> The tests fail.\n\nI will mend them.\n\nCy\n"
    )
    assert zones.text == "Why not?\n\nI will mend them.\n\nCy"
    assert [(q.author, q.text, q.whole) for q in zones.quoted] == [
        ("Ann Lee <ann at example.org>", "Not yet.\n\nThe tests fail.", False),
        ("Bo Chen", "Ship it?", False),
    ]


def test_quotes_without_attribution_are_grouped_by_depth():
    zones = split_zones(">> Oldest.\n> One.\n\nYes.\n\n> Two.\n\nNo.")
    assert [(q.author, q.text) for q in zones.quoted] == [("", "One.\n\nTwo."), ("", "Oldest.")]


def test_apple_mail_puts_the_attribution_and_the_forwarded_header_inside_the_quote():
    reply = split_zones("Yes.\n\n> On Mar 4, 2015, at 2:05 PM, Ann Lee <ann@example.org> wrote:\n> \n> Ready?\n")
    forward = split_zones(
        "See this.\n\nBegin forwarded message:\n\n> From: Ann Lee <ann@example.org>\n> Subject: Plan\n"
        "> Date: March 4, 2015 at 2:05:00 PM\n> To: Bo\n> \n> Ready?\n"
    )
    assert (reply.text, forward.text) == ("Yes.", "See this.")
    assert [(q.kind, q.author, q.text) for q in reply.quoted + forward.quoted] == [
        ("reply", "Ann Lee <ann@example.org>", "Ready?"),
        ("forward", "Ann Lee <ann@example.org>", "Ready?"),
    ]


def test_a_greeting_may_stand_between_attribution_and_quote():
    zones = split_zones("On 3/4/15 2:05 PM, Ann Lee wrote:\n\nHi Ann,\n\n> Ready?\n\nYes.")
    assert zones.text == "Hi Ann,\n\nYes."
    assert [(q.author, q.text) for q in zones.quoted] == [("Ann Lee", "Ready?")]


def test_bars_quote_after_an_attribution():
    zones = split_zones("On 4 March 2015 at 14:05, Ann Lee wrote:\n| Ready?\n\nYes.")
    assert (zones.text, zones.quoted[0].text) == ("Yes.", "Ready?")


@pytest.mark.parametrize("quote", ["AL> Ready?", "* Ann Lee <ann@example.org>:\n> Ready?"])
def test_quotes_with_initials_or_a_starred_author(quote):
    zones = split_zones(f"{quote}\n\nYes.")
    assert (zones.text, zones.quoted[0].text) == ("Yes.", "Ready?")


@pytest.mark.parametrize("mark", ["[...]", "<snip>", "..."])
def test_a_mark_of_omission_is_not_own_text(mark):
    zones = split_zones(f"Yes.\n\n> One.\n\n{mark}\n\n> Two.")
    assert (zones.text, zones.quoted[0].whole) == ("Yes.", False)


def test_overflow_of_a_rewrapped_quote_is_not_own_text():
    long_line = "We looked at the figures for the second quarter and think that they"
    zones = split_zones(f"> {long_line}\nare\n> wrong.\nThey are right.\n> {long_line} add up.\n+1\n> Thanks.")
    assert zones.text == "They are right.\n\n+1"
    assert zones.quoted[0].text.startswith(f"{long_line}\nare\nwrong.")


@pytest.mark.parametrize(
    "body",
    [
        "It fails:\n\n>>> import math\n>>> math.sqrt(-1)\nValueError: math domain error",
        "It fails:\n\n> x <- c(1, 2)\n> mean(x)\n[1] 1.5",
        "To: All staff\nFrom: The board\nDate: March 4, 2015\nSubject: Holidays\n\nThe office is shut on Friday.",
        "Your flight:\nFrom: Oslo\nTo: Rome\nDate: 3/4/15 2:05 PM",
        "The poet wrote:\n\nNothing gold can stay.",
        "Please send it to:\n\nAnn Lee\n12 Mill Street\nSalem, OR 97301",
        "The report is here.\n\nhttps://example.org/report",
        "Thanks for the draft.\n\nBest regards,\nAnn Lee",
        "This message is confidential, so keep it to yourself.",
        "That is one thing.\n\n--\n\nThe other thing is that we have run out of paper.",
        "Sent from my desk, since the phone is dead.",
        "Revision: 12\nAuthor: ann@example.org\nDate: Wed Mar 4 14:05:09 2015\nLog: Mend the parser.",
        "It fails:\n\nSQL> select 1 from dual",
        "Prices:\n\nACME   Acme Corp  17.38   -4.15\nBOLT   Bolt Inc  23.19   -5.29\nCOG   Cog Ltd   7.25   -1.64",
        "It is done.\n\n----------\nI put the log at https://example.org/log",
        "See https://example.org/?a=20&b=09 for x=3D.",
    ],
)
def test_own_text_that_resembles_something_else(body):
    assert split_zones(body) == Zones(text=body)


def test_quoted_printable_leftovers():
    zones = split_zones(
        "We agree to the pri=\nce.=20\nAnn\n\n-----Original Message-----\nFrom: =09Chen, Bo =20\n"
        "Sent:=09Monday, March 26, 2001 1:05 PM\nTo:=09Lee, Ann\nSubject:=09Caf=E9\n\nIs 2 + 2 =3D 4?"
    )
    assert zones.text == "We agree to the price. \nAnn"
    assert [(q.author, q.subject, q.text) for q in zones.quoted] == [("Chen, Bo", "Café", "Is 2 + 2 = 4?")]


@pytest.mark.parametrize(
    ("ending", "text", "signature"),
    [
        ("Ann\n-- \nAnn Lee, somewhere at sea", "Ann", "Ann Lee, somewhere at sea"),
        ("Thanks,\nAnn\n\nAnn Lee\nVice President\nAcme Corp.", "Thanks,\nAnn", "Ann Lee\nVice President\nAcme Corp."),
        ("Ann\n--  \nSomewhere at sea", "Ann", "Somewhere at sea"),
        ("Ann\n\n==========\nFresh bread\nwww.example.org", "Ann", "==========\nFresh bread\nwww.example.org"),
        (
            "Ann\n\n12 Mill Lane\nFlat 4\nSalem, OR\n97301\nH 555-010-0199",
            "Ann",
            "12 Mill Lane\nFlat 4\nSalem, OR\n97301\nH 555-010-0199",
        ),
        ("Thanks,\nAnn\n(555) 010-0199", "Thanks,\nAnn", "(555) 010-0199"),
        (
            "Regards,\nAnn Lee\nDirector\nann@example.org\n\nWe move the things that move you.",
            "Regards,",
            "Ann Lee\nDirector\nann@example.org\n\nWe move the things that move you.",
        ),
    ],
)
def test_signature(ending, text, signature):
    assert split_zones(f"It is done.\n\n{ending}\n") == Zones(f"It is done.\n\n{text}", signature)


def test_a_full_signature_with_a_motto_needs_no_sign_off():
    signature = (
        'Annabel "Ann" Lee\nDirector\n12 Mill Street\nTel 555-010-0199\nann@example.org\nWe move what moves you.'
    )
    assert split_zones(f"It is done.\n\n{signature}") == Zones("It is done.", signature)


def test_a_name_that_ends_a_wrapped_sentence_opens_no_signature():
    words = "The last boards went out on Monday, and this morning I have closed\nProject Heron.\n\nAda"
    assert split_zones(f"{words}\n\nAda Quill\nHead of Works\nTel. 01632 960142").text == words


def test_a_quoted_signature_is_not_the_senders():
    zones = split_zones("Yes.\n\n> Ready?\n> -- \n> Ann Lee, Director\n")
    assert (zones.signature, zones.quoted[0].text) == ("", "Ready?")


@pytest.mark.parametrize(
    "boilerplate",
    [
        "\n - budget 2001.doc\n - notes.txt",
        " <<budget.xls>> << File: notes.doc >>\n(See attached file: a.pdf)",
        "\nSent from my iPhone",
        "\n\t[[alternative HTML version deleted]]",
        "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <http://example.org/a>",
        "_______________________\nDev mailing list\ndev@example.org\nhttps://example.org/mailman/listinfo/dev",
        "\n--------------------\nTo unsubscribe, e-mail: leave@example.org",
        "This e-mail is confidential. If you are not the intended\nrecipient, please notify the sender.",
        "\n".join(["QUJD" * 19] * 4) + "\nQQ==",
        "Index: a.c\n" + "=" * 67 + "\n*** a.c\n--- a.c\n***************\n*** 1 ****\n! int a;",
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAdFiEE\n-----END PGP SIGNATURE-----",
        "---\n a.c | 2 +-\n 1 file changed, 1 insertion(+)\n\ndiff --git a/a.c b/a.c\nindex 1..2 100644\n"
        "--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-int a;\n+int b;\n-- \n2.34.1",
    ],
)
def test_boilerplate(boilerplate):
    assert split_zones(f"It is done.\n{boilerplate}\n") == Zones("It is done.")


def test_words_after_a_patch_are_kept():
    assert split_zones("Try:\n--- a.c\n+++ b.c\n@@ -1 +1 @@\n-a\n+b\n\nDoes it help?").text == "Try:\n\nDoes it help?"


@pytest.mark.parametrize("body", ["", "\n \n", ">", "> \n>\n"])
def test_empty_body(body):
    assert split_zones(body) == Zones()


def test_a_thousand_levels_of_quoting():
    zones = split_zones("\n".join(f"{'>' * depth} This is level {depth}." for depth in range(1001)))
    assert [q.text for q in zones.quoted] == [f"This is level {depth}." for depth in range(1, 1001)]


@pytest.mark.parametrize("unit", ["a ", "-", "<", "1/", "On "])
def test_a_huge_line_is_kept(unit):
    body = f"Start {unit * 300_000} end"
    assert split_zones(body).text == body
