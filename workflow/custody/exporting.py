"""Writing an archive out in other formats."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from ...archive.folder import Archive
from ...archive.tables import Tables
from ...common.errors import LetterbookError
from ...explore.finding_aid import finding_aid
from ...explore.reader import edition
from ...explore.screening import screen
from ...graph import importing
from ...graph.rows import graph_rows
from ..commands import PathLike
from . import graphfiles, mailfiles
from .copies import OpenMail, Tally
from .outputs import new_output, note_event
from .places import public_places
from .releasing import build_release

_OF_MAIL: dict[str, Callable] = {"mbox": mailfiles.write_mbox, "eml": mailfiles.write_eml, "bagit": mailfiles.write_bag}
_OF_FINDINGS: dict[str, Callable] = {
    "csv": graphfiles.write_csv,
    "parquet": graphfiles.write_parquet,
    "graphml": graphfiles.write_graphml,
    "gexf": graphfiles.write_gexf,
    "summary": lambda tables, path: path.write_bytes(finding_aid(tables).encode()),
}
FORMATS = (*_OF_MAIL, *_OF_FINDINGS, "neo4j")


def export(
    archive: PathLike, form: str, output: PathLike, include_restricted: bool = False, keep_unsearchable: bool = False
) -> Tally:
    """Write what a release would hold, or with `include_restricted` everything, to a new file or folder."""
    if form not in FORMATS:
        raise LetterbookError(f"There is no format called {form}; the formats are {', '.join(FORMATS)}.")
    folder = Archive(archive)
    with new_output(output, folder) as draft:
        mail = OpenMail(folder, None if include_restricted else screen(archive), keep_unsearchable)
        if form in _OF_MAIL:
            _OF_MAIL[form](mail, draft)
        else:
            tables = _findings(mail, draft.with_name("release"), include_restricted)
            if form == "neo4j":
                # If the archive could adopt a graph that withholds mail, it would write that mail into it.
                importing.write(draft, graph_rows(tables), None if mail.screen else folder.id)
            else:
                _OF_FINDINGS[form](tables, draft)
        details = {"format": form, "output": str(Path(output).resolve()), "include_restricted": include_restricted}
        note_event(folder, "export", **details, **asdict(mail.tally))
    return mail.tally


def _findings(mail: OpenMail, scratch: Path, include_restricted: bool) -> Tables:
    """Titles, topics and roles are drawn from all the mail, so with any of it withheld they must be found again."""
    if mail.screen:
        return edition(build_release(mail, scratch).path).tables()
    tables = mail.edition.tables()
    copies = tables["copies"]
    mail.tally = Tally(unchanged=len(copies))
    if include_restricted:
        return tables
    place = public_places(copies, tables["people"], None)["place"]
    mailbox = place.str.replace("/.*", "", regex=True).where(copies.mailbox.notna())
    tables.files.pop("entered_notes", None)
    return tables | Tables.written({"copies": copies.assign(source=place, mailbox=mailbox)}, scratch)
