"""The Streamlit application: its settings, and the frame around every page."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st
from streamlit.web.bootstrap import load_config_options

from .. import explore
from ..common.errors import LetterbookError
from ..explore.reader import Superseded
from .markup import notice
from .views import PAGES, welcome

log = logging.getLogger(__name__)
_ASSETS = Path(__file__).parent / "assets"
VIEWS = {name: import_module(f".views.{name}", __package__).show for name in PAGES}
_SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.enableAgentApi": False,
    "server.enableStaticServing": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 20,
    "theme.baseFontSize": 15,
    "theme.baseRadius": "4px",
    "theme.light.primaryColor": "#1f6486",
    "theme.light.backgroundColor": "#fdfcfa",
    "theme.light.secondaryBackgroundColor": "#f2efe9",
    "theme.light.textColor": "#24272b",
    "theme.dark.primaryColor": "#4f9cc2",
    "theme.dark.backgroundColor": "#16191d",
    "theme.dark.secondaryBackgroundColor": "#23282e",
    "theme.dark.textColor": "#e3e1dc",
}


def application(archive: Path) -> st.App:
    def main() -> None:
        _frame(archive)

    load_config_options(_SETTINGS)
    threading.Thread(target=_fill_caches, args=[archive], daemon=True).start()
    return st.App(main)


def _fill_caches(archive: Path) -> None:
    """While the browser starts. Whatever is wrong with the archive, the pages will say."""
    with suppress(LetterbookError), explore.one_edition():
        for question in (explore.mailboxes, explore.facets, explore.people):
            question(archive)


def _frame(archive: Path) -> None:
    pages = [
        st.Page(
            partial(_show, archive, VIEWS[name]),
            title=name.capitalize(),
            url_path=name,
            default=name == "overview",
            visibility="visible" if listed else "hidden",
        )
        for name, listed in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Letterbook", _ASSETS / "icon.svg", layout="wide")
    st.logo(_ASSETS / "logo.svg")
    st.html(_ASSETS / "style.css")
    st.html(f"<script>{(_ASSETS / 'links.js').read_text()}</script>", unsafe_allow_javascript=True)
    page.run()


def _show(archive: Path, view: Callable[[Path], None]) -> None:
    """A page shows one edition. If another is published while it is drawn, it is drawn again."""
    try:
        with explore.one_edition():
            _draw(archive, view)
    except Superseded:
        st.rerun()
    except LetterbookError as error:
        notice(str(error))
    except Exception:
        log.exception("A page failed")
        notice("Letterbook failed to make this page; the terminal in which it runs shows why.", "fault")


def _draw(archive: Path, view: Callable[[Path], None]) -> None:
    try:
        held = explore.status(archive)
    except LetterbookError as error:
        welcome.show(archive, str(error))
        return
    if not held.loaded:
        welcome.show(archive, f"Of the {held.found:,} items found, none could be read as mail.")
        return
    if explore.is_sample(archive):
        notice("This is the sample. Tarnwick Instruments, its people and all their mail are invented.", "sample")
    if held.behind:
        notice(f"Not yet run on the newest mail: {', '.join(held.behind)}; run `letterbook analyze`.")
    view(archive)
