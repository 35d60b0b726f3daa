"""The words in an attached file, as far as they can be read."""

import html
import io
import re
import tarfile
import threading
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

import olefile
import pypdfium2 as pdfium
from striprtf.striprtf import rtf_to_text

from ...ingest.parse.decoding import decode
from ...ingest.readers.containers import DECOMPRESSORS
from .blocks import ENCODED_BLOCK, block_bytes

_MOST_UNPACKED = 256 << 20
_DEEPEST = 6
_PDF, _ZIP, _RTF = b"%PDF-", b"PK\x03\x04", b"{\\rtf"
# 7-Zip and RAR; and TIFF, in which faxes and scans come.
_UNOPENED = (b"7z\xbc\xaf", b"Rar!\x1a", b"II*\0", b"MM\0*")
_OFFICE_PASSWORD = "EncryptedPackage".encode("utf-16-le")
# The other parts of an Office document are alike in all of them.
_OFFICE_TEXT = re.compile(
    r"(?:word/(?:document|footnotes|comments)|xl/sharedStrings|ppt/(?:slides|notesSlides)/\w+|content)\.xml"
)
TAG = re.compile(r"<[^<>]*>")
_WORD_BREAK = re.compile(r"</(?:\w+:)?(?:p|si)>|<(?:w|a|text):(?:br|tab|s|line-break)\b[^<>]*>")
_PRINTABLE = re.compile(r"[^\0-\x1f]{20,}")
_SPACES_IN_PROSE = 4
_PDF_STREAM = re.compile(rb"(?<!end)stream\r?\n(.*?)(?:endstream|\Z)", re.S)
_STREAM = "a stream of a PDF"
_PDFIUM = threading.Lock()
"""PDFium may be used by only one thread at a time."""


class Contents:
    def __init__(self, data: bytes) -> None:
        self.texts: list[str] = []
        """What a reader of the file would see."""
        self.traces: list[str] = []
        """Whatever else its bytes spell, much of it by chance."""
        self.sealed = False
        """Whether it has words that cannot be searched: it is scanned, has a password, or cannot be unpacked."""
        self._room = _MOST_UNPACKED
        self._read(data, "", 0)

    def _read(self, data: bytes, name: str, depth: int) -> None:
        self.traces.append(data.decode(errors="ignore"))
        self._room -= len(data)
        try:
            for inner, content in self._open(data, name):
                if self._room < len(content) or depth == _DEEPEST:
                    self.sealed = True
                    return
                self._read(content, inner, depth + 1)
        except Exception:  # Each format's library has its own errors.
            self.sealed = True

    def _open(self, data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
        """Note its own words, and give the name and the bytes of each file inside it."""
        stream, most = io.BytesIO(data), max(self._room, 0) + 1
        if decompress := next((way for magic, way in DECOMPRESSORS.items() if data.startswith(magic)), None):
            yield "", decompress(stream).read(most)
        elif data.startswith(_ZIP):
            with zipfile.ZipFile(stream) as files:
                yield from ((member.filename, files.open(member).read(most)) for member in files.infolist())
        elif data.startswith(b"ustar", 257):
            with tarfile.open(fileobj=stream) as tar:
                yield from (
                    (each.name, file.read(most)) for each in tar if each.isfile() and (file := tar.extractfile(each))
                )
        elif _PDF in data[:1024]:
            self._pages(data)
            # Its streams hold the comments, filled forms and embedded files, which no page's text has.
            for found in _PDF_STREAM.finditer(data):
                with suppress(zlib.error):
                    yield _STREAM, zlib.decompressobj().decompress(found[1], most)
        elif data.startswith(olefile.MAGIC):
            # The old Office formats keep their text as it is, in one of two encodings.
            for text in (data.decode(encoding, errors="ignore") for encoding in ("cp1252", "utf-16-le")):
                self.traces.append(text)
                self.texts += [line for line in _PRINTABLE.findall(text) if line.count(" ") >= _SPACES_IN_PROSE]
            self.sealed |= _OFFICE_PASSWORD in data
        elif data.startswith(_UNOPENED):
            self.sealed = True
        elif name != _STREAM and (data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" not in data):
            yield from self._text(decode(data), name)

    def _text(self, text: str, name: str) -> Iterator[tuple[str, bytes]]:
        if text.startswith(_RTF.decode()):
            self.texts.append(rtf_to_text(text, errors="ignore"))
        elif text.lstrip().startswith("<"):
            shown = html.unescape(TAG.sub("", _WORD_BREAK.sub("\n", text)))
            stock = name.endswith((".xml", ".rels", ".vml")) and not _OFFICE_TEXT.fullmatch(name)
            (self.traces if stock else self.texts).append(shown)
        else:
            self.texts.append(text)
            yield from (("", block_bytes(block[0])) for block in ENCODED_BLOCK.finditer(text))

    def _pages(self, data: bytes) -> None:
        with _PDFIUM:
            try:
                document = pdfium.PdfDocument(data)
            except pdfium.PdfiumError:
                # It has a password or is damaged, and any pages are in its streams.
                self.sealed |= bool(_PDF_STREAM.search(data))
                return
            with document:
                self.traces += document.get_metadata_dict().values()
                pages = []
                for page in document:
                    pages.append(page.get_textpage().get_text_range())
                    self.sealed |= not pages[-1].strip() and any(page.get_objects())
                    page.close()
                self.texts.append("\n".join(pages))


def is_packed(data: bytes) -> bool:
    """Whether it is no plain text, whatever its label says."""
    return data.startswith((_PDF, _ZIP, _RTF, olefile.MAGIC, *DECOMPRESSORS, *_UNOPENED))
