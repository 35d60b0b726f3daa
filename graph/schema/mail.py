"""Messages, their copies and acts, and the people who sent them."""

from .kinds import FLAG, INTEGER, NUMBER, TEXT, TEXTS, TIME, Edge, Node
from .people import PERSON

MESSAGE = Node(
    "Message",
    "One message, however many copies of it were found.",
    {
        "messages": {
            "id": (TEXT, "Made from the content."),
            "message_id": (TEXT, "The Message-ID of its first copy, without angle brackets."),
            "subject": (TEXT, ""),
            "sent_at": (TIME, "Null if unknown. For a recovered message the zone is inferred."),
            "date_text": (TEXT, "The date as written."),
            "text": (TEXT, "The sender's own words."),
            "recovered": (FLAG, "True if it survives only inside another message."),
        },
        "message_acts": {
            "acts": (TEXTS, "Its speech acts."),
            "bulk": (FLAG, "A newsletter, notice or other mail that nobody wrote for its reader."),
            "language": (TEXT, "Only English (`en`) gets acts."),
        },
        "message_spheres": {
            "sphere": (TEXT, "`work` or `private`; null for bulk mail, and without a sender."),
            "direct": (FLAG, "True if it was sent to at most ten people, and is not bulk mail."),
        },
    },
    indexed=("message_id", "sent_at"),
)
COPY = Node(
    "Copy",
    "A message as it was found in one place.",
    {
        "copies": {
            "id": (TEXT, "Made from the place and the bytes."),
            "source": (TEXT, "The file's path as found, continued inside any tar, zip, PST or CSV file."),
            "position": (INTEGER, "Its place in that file, from 0; in a PST, the number that Outlook gave it."),
            "message_id": (TEXT, "This copy's own Message-ID."),
            "sha256": (TEXT, "The checksum of the original bytes."),
            "folder": (TEXT, "The name of its mail folder."),
            "labels": (TEXTS, "Its Gmail labels."),
            "mailbox": (TEXT, "The path of the mailbox that holds that folder, if there is one."),
            "sent_at": (TIME, "This copy's own time."),
            "date_text": (TEXT, "This copy's Date header."),
            "author": (TEXT, "This copy's own From address."),
            "reading": (TEXT, "The id that its message would have if this were the only copy."),
        }
    },
    indexed=("message_id", "sha256", "reading"),
)
ATTACHMENT = Node(
    "Attachment",
    "A file that a message carries, itself or in a message attached to it.",
    {
        "attachments": {
            "id": (TEXT, ""),
            "name": (TEXT, "The file name that the sender gave; it may be empty."),
            "type": (TEXT, "The stated MIME type."),
            "size": (INTEGER, "In bytes, decoded."),
            "sha256": (TEXT, "The checksum of those bytes."),
            "original": (TEXT, "The `sha256` of a Copy that holds it."),
        }
    },
    indexed=("sha256",),
)
ACT = Node(
    "Act",
    "A speech act, with the sentence that performs it. Of a message's `deliver` sentences only the surest is a node.",
    {
        "acts": {
            "id": (TEXT, ""),
            "name": (TEXT, "The act."),
            "sentence": (TEXT, ""),
            "start": (INTEGER, "Where the sentence starts in the message's `text`, in characters from 0."),
            "stop": (INTEGER, "Where it stops."),
            "confidence": (NUMBER, "From 0 to 1."),
            "entered": (FLAG, "True if a curator entered it."),
        }
    },
)

NODES = [MESSAGE, COPY, ATTACHMENT, ACT]
EDGES = [
    Edge(PERSON, "SENT", MESSAGE, "Its author.", "messages", ("sender", "id")),
    Edge(
        MESSAGE, "SENT_TO", PERSON, "A recipient.", "recipients", ("message", "person"),
        {
            "field": (TEXT, "`to`, `cc` or `bcc`."),
            "implied": (FLAG, "True if the message names no recipient and this is the author of what it answers."),
        },
    ),
    Edge(
        MESSAGE, "REPLY", MESSAGE, "From a reply to the one message that it answers.", "links", ("message", "parent"),
        {"method": (TEXT, "What the link rests on."), "confidence": (NUMBER, "From 0 to 1.")},
    ),
    Edge(MESSAGE, "FORWARDS", MESSAGE, "To a message that it passes on.", "forwards", ("holder", "quoted")),
    Edge(
        MESSAGE, "QUOTES", MESSAGE, "To a message shown in its body: the evidence for a recovered one.",
        "quotations", ("message", "quoted"), {"level": (INTEGER, "0 for the nearest quote.")},
    ),
    Edge(COPY, "COPY_OF", MESSAGE, "The message that it is a copy of.", "copies", ("id", "message")),
    Edge(MESSAGE, "HAS_ATTACHMENT", ATTACHMENT, "A file that it carries.", "attachments", ("message", "id")),
    Edge(MESSAGE, "PERFORMS", ACT, "An act in its own words.", "acts", ("message", "id")),
]  # fmt: skip
