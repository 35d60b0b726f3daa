"""Finds the header blocks that Outlook, Lotus Notes and others write above an earlier message."""

import re
from collections.abc import Iterator

from .dates import parse_date
from .model import Introduction, Quoted
from .notes import author_above, columns, split_author_and_date
from .people import tidy_author, tidy_people

_NAMES = {
    "from": "From|Author|Von|De|Da|Van|Från|Fra|Od|Lähettäjä|От|Expéditeur|Mittente|Dari|发件人",
    "date": "Sent|Date|Gesendet|Datum|Envoyé|Envoyé le|Envoy?|Enviado|Enviado el"
    "|Enviada|Enviada em|Fecha|Inviato|Data|Verzonden|Skickat"
    "|Sendt|Dato|Wysłano|Odesláno|Lähetetty|Terkirim|Tanggal|Отправлено|Дата|发送时间",
    "to": "To|An|À|?|A|Pour|Para|Aan|Till|Til|Do|Komu|Vastaanottaja|Kepada|Кому|收件人",
    "cc": "Cc|Kopie|Copie|Copia|Kopia|Kopi|Kopio|DW|Копия|抄送",
    "subject": "Subject|Subj|Betreff|Objet|Sujet|Asunto|Oggetto|Assunto|Onderwerp|Ämne|Emne|Temat"
    "|Předmět|Aihe|Judul|Perihal|Тема|主题",
    "other": "Bcc|Sent by|Reply-To|Reply To|Sender|Importance|Priority|Sensitivity|Attachments|When|Where|Received"
    "|Return-Path|Message-ID|In-Reply-To|References|MIME-Version|Organization|User-Agent|Newsgroups|Precedence"
    "|Full-name|Delivered-To|Mailing-List|Thread-Topic|Thread-Index|Antwort an|Répondre à|Wichtigkeit",
}
_FIELD_OF = {name.lower(): field for field, names in _NAMES.items() for name in names.split("|")}
_FIELD = re.compile(r"[ \t]*+\*?((?:[^\W\d_]|\?)[\w?-]{0,30}+(?: \w\w)?)[ ?]?\*?[:：]\*?")
_OPENING_NAMES = "|".join(_NAMES[field] for field in ("from", "to", "date", "subject")).replace("?", r"\?")
_FIRST_FIELD = re.compile(rf"\n[ \t]*+\*?(?:{_OPENING_NAMES}|FROM|TO|Received|Reply-[Tt]o|Return-[Pp]ath) ?\*?[:：]")
_RIGHT_COLUMN = re.compile(r"To:(?<=  To:)")
_BLANK_LINES = re.compile(r"(?:[ \t]*+\n){0,6}")
_CLOCK = re.compile(r"\d[:.]\d\d")
# Windows Mail puts a direction mark before each number, which an ASCII archive turns into "?".
_LOST_MARK = re.compile(r"\?(?=\d)|\?\?")
_LONGEST_FIELD = 2000
_WRAP_WIDTH = 66


def find_headers(text: str, after_banner: set[int]) -> Iterator[Introduction]:
    """The header blocks of a run. `after_banner` holds the starts of the lines that follow a banner."""
    position = floor = 0
    while first := _FIRST_FIELD.search(text, position):
        start = first.start() + 1
        fields, position = _read_fields(text, start)
        if "to" in fields and "from" not in fields:
            start, fields["from"], date = author_above(text, floor, start)
            fields.setdefault("date", date)
        elif "from" in fields and "date" not in fields:
            fields["from"], fields["date"] = split_author_and_date(fields["from"])
        # A commit notice names an author and a date too, but no subject.
        is_commit = "Author" in first[0] and "subject" not in fields
        if not is_commit and _is_header(fields, start in after_banner):
            floor = position
            yield Introduction(start, position, "header", _message(fields, first[0]))


def find_column_headers(text: str) -> Iterator[Introduction]:
    """Notes on the internet writes author and date in a left column, beside the other fields."""
    end = 0
    for to in _RIGHT_COLUMN.finditer(text):
        if to.start() > end and (table := columns(text, end, to.start())):
            start, end, author, date, right = table
            fields = _read_fields(right, 0)[0] | {"from": author, "date": date}
            yield Introduction(start, end, "header", _message(fields, "To"))


def _field_at(text: str, position: int) -> tuple[str, int] | None:
    """The field that the line at this position opens, and where its value starts."""
    if label := _FIELD.match(text, position):
        name = label[1].lower()
        if field := _FIELD_OF.get(name) or ("other" if name.startswith(("x-", "content-", "list-")) else None):
            return field, label.end()
    return None


def _read_fields(text: str, position: int) -> tuple[dict[str, str], int]:
    """The fields from this position on, and the end of their last line."""
    fields: dict[str, str] = {}
    end = text.find("\n", position)
    opened = _field_at(text, position)
    while opened and (opened[0] == "other" or opened[0] not in fields):
        field, value_start = opened
        line_ends = [text.find("\n", value_start)]
        while not (opened := _field_at(text, line_ends[-1] + 1)) and len(line_ends) < _LONGEST_FIELD:
            line_end = text.find("\n", line_ends[-1] + 1)
            if line_end < 0 or not text[line_ends[-1] : line_end].strip():
                break
            line_ends.append(line_end)
        # Notes leaves blank lines between fields; after the subject, a blank line opens the body.
        if not opened and field != "subject" and not {"subject", "from"} <= fields.keys():
            gap = _BLANK_LINES.match(text, line_ends[-1] + 1)
            opened = _field_at(text, gap.end()) if gap else None
        if opened and (opened[0] in fields and opened[0] != "other" or field == "subject" and len(line_ends) > 3):
            opened = None
        end = line_ends[-1] if opened else _end_of_last_field(text, field, value_start, line_ends)
        fields[field] = text[value_start:end]
    return fields, end


def _end_of_last_field(text: str, field: str, value_start: int, line_ends: list[int]) -> int:
    """The body may follow with no blank line, so further lines belong to the field only if they look wrapped."""
    if field in ("to", "cc"):
        count = 1
        while count < len(line_ends) and "@" in text[line_ends[count - 1] : line_ends[count]]:
            count += 1
        return line_ends[count - 1]
    if len(line_ends) == 2:
        first_word = text[line_ends[0] : line_ends[1]].split(maxsplit=1)[0]
        if _WRAP_WIDTH <= line_ends[0] - value_start + len("Subject:") + len(first_word) < 2 * _WRAP_WIDTH:
            return line_ends[1]
    return line_ends[0]


def _is_header(fields: dict[str, str], after_banner: bool) -> bool:
    """A memo or an itinerary also has From, To and Date, but neither an address nor a time of day."""
    if after_banner:
        return True
    author, timed = fields.get("from", ""), bool(_CLOCK.search(fields.get("date", "")))
    if not author:
        return {"to", "subject"} <= fields.keys() and ("cc" in fields or timed)
    if "subject" in fields:
        return timed or "@" in author or "<" in author or "@" in fields.get("to", "")
    return timed and (
        "cc" in fields or list(fields)[:3] == ["from", "date", "to"] or "@" in author + fields.get("to", "")
    )


def _message(fields: dict[str, str], first_label: str) -> Quoted:
    date = " ".join(_LOST_MARK.sub("", fields.get("date", "")).split())
    english = first_label.strip("\n\t *:").lower() in ("from", "to", "date", "sent", "subject")
    return Quoted(
        author=tidy_author(fields.get("from", "")),
        to=tidy_people(fields.get("to", "")),
        cc=tidy_people(fields.get("cc", "").partition("(bcc:")[0]),
        date=date,
        sent_at=parse_date(date, day_first=not english),
        subject=" ".join(fields.get("subject", "").split()),
    )
