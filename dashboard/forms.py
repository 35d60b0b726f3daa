"""The curator's forms. An entry shows on its page at once, and another process brings it to the graph."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from .. import explore
from ..analytics.acts.names import ACTS
from ..common.errors import LetterbookError
from ..graph.schema.tasks import TASK_STATUSES
from .markup import notice, spoken
from .tables import records, table

Field = Callable[[], Any]
Form = tuple[str, dict[str, Any], dict[str, Field]]
"""A function of `workflow.curate` or `workflow`, the arguments that the page knows, and a field for each other one."""


def _text(label: str, hint: str = "") -> Field:
    return lambda: st.text_input(label, placeholder=hint, autocomplete="off").strip()


def _one_of(label: str, options: tuple[str, ...]) -> Field:
    return lambda: st.selectbox(label, options, None, format_func=spoken) or ""


_PERSON = "A name, address or id"
_PERIOD = {"since": _text("From", "2001, 2001-05 or 2001-05-14"), "until": _text("Until", "Empty if unknown")}
_RESTRICTION = {"until": _text("Closed until", "Empty for good"), "reason": _text("Reason")}
_ACT = {"act": _one_of("Act", ACTS), "words": _text("Words from the sentence")}


def for_person(archive: Path, id: str) -> None:
    forms: dict[str, Form] = {
        "Rename": ("rename", {"who": id}, {"name": _text("New name")}),
        "Merge": ("merge", {"who": id}, {"other": _text("The same person as", _PERSON)}),
        "Split": ("split", {}, {"address": _text("The address that is someone else's")}),
        "Title": ("set_title", {"who": id}, {"title": _text("Title held"), **_PERIOD}),
        "Manager": ("set_manager", {"who": id}, {"manager": _text("Reported to", "Empty for nobody"), **_PERIOD}),
    }
    _panel(archive, id, forms | _common(person=id))


def for_message(archive: Path, id: str) -> None:
    known = {"message": id}
    forms: dict[str, Form] = {
        "Add an act": ("correct_act", known, _ACT),
        "Remove an act": ("correct_act", {**known, "present": False}, _ACT),
        "Reply link": ("correct_link", known, {"parent": _text("Answers the message with the id", "Empty for none")}),
        "Task": ("move_message", known, {"task": _text("Belongs to the task with the id", "Empty for its own")}),
        "Redact": ("redact", known, {"passage": _text("Passage to withhold"), "reason": _text("Reason")}),
    }
    _panel(archive, id, forms | _common(**known))


def for_task(archive: Path, id: str) -> None:
    described = {"title": _text("New title"), "status": _one_of("New status", TASK_STATUSES)}
    forms: dict[str, Form] = {
        "Title or status": ("set_task", {"task": id}, described),
        "Join": ("join_tasks", {"task": id}, {"other": _text("The same task as the one with the id")}),
    }
    _panel(archive, id, forms)


def for_archive(archive: Path) -> None:
    sheet = partial(st.file_uploader, "A CSV file with the columns name, title, manager, since and until")
    forms: dict[str, Form] = {
        "Restrict a search": ("restrict", {}, {"query": _text("All that this search finds"), **_RESTRICTION}),
        "Import titles and managers": ("import_posts", {}, {"file": sheet}),
    }
    _panel(archive, None, forms)


def _common(**about: str) -> dict[str, Form]:
    return {
        "Note": ("note", about, {"text": _text("Note")}),
        "Label": ("label", about, {"text": _text("Label")}),
        "Restrict": ("restrict", about, _RESTRICTION),
    }


def _panel(archive: Path, about: str | None, forms: Mapping[str, Form]) -> None:
    entries = explore.corrections(archive, about)
    if len(entries):
        table("Entered by a curator", entries, {"No.": "number", "On": "made_at", "Entry": "summary", "State": "state"})
    if explore.is_release(archive):
        return
    if numbers := [row.number for row in records(entries) if row.state.startswith("in force")]:
        forms = {**forms, "Undo": ("undo", {}, {"number": lambda: st.selectbox("Entry no.", numbers)})}
    with st.expander("Correct, annotate or restrict", key=f"curate {about}"):
        name = st.radio("What to enter", list(forms), None, key=f"form {about}", horizontal=True)
        if name and name in forms:
            function, known, fields = forms[name]
            with st.form(f"{name} {about}", border=False):
                typed = {argument: field() for argument, field in fields.items()}
                if st.form_submit_button("Enter in the log"):
                    _enter(archive, function, known | typed)


def _enter(archive: Path, name: str, arguments: dict[str, Any]) -> None:
    from .. import workflow  # Slow to import, and readers never need it.

    function = getattr(workflow.curate, name, None) or getattr(workflow, name)
    try:
        with tempfile.TemporaryDirectory() as folder:
            if "file" in arguments:
                upload, arguments["file"] = arguments["file"], Path(folder, "upload.csv")
                arguments["file"].write_bytes(upload.getvalue() if upload else b"")
            function(archive, **arguments)
    except LetterbookError as error:
        notice(str(error), "fault")
    else:
        # -P keeps Python from importing anything in the current folder, which may hold a donor's files.
        subprocess.Popen([sys.executable, "-P", "-m", "letterbook", "curate", "apply", "--archive", archive])
        st.rerun()
