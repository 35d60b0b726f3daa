"""A plain document as HTML or Markdown. All its words are escaped, so mail stays text in both."""

import re
from collections.abc import Iterable
from html import escape
from typing import Literal, NamedTuple

from .formats import printable

_STYLE = """
:root { color-scheme: light dark }
body { font: 1.05rem/1.5 Georgia, serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #8886 }
h3 { font-size: 1rem; margin: 1.4rem 0 .3rem }
blockquote { margin: .3rem 0; padding-left: 1rem; border-left: 3px solid #8886; white-space: pre-wrap }
a { text-decoration: none }
p[id] { font-size: .85rem }
:target { background: #fc04 }
"""
_TAGS = {"title": "h1", "section": "h2", "heading": "h3", "text": "p", "quote": "blockquote", "source": "p"}
_MARKS = {"title": "# ", "section": "## ", "heading": "### ", "quote": "> "}
# Besides the marks: what would make a link of an address, and a list of a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$]|:(?=//)|(?<=www)\.|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)]", re.I)


class Block(NamedTuple):
    kind: Literal["title", "section", "heading", "text", "quote", "source"]
    words: str
    source: int | None = None
    """The number of the source that it cites, or is."""


def as_html(blocks: Iterable[Block]) -> str:
    def element(block: Block) -> str:
        tag, words = _TAGS[block.kind], escape(printable(block.words))
        if block.kind == "source":
            return f'<p id="source-{block.source}">[{block.source}] {words}</p>'
        link = f' <a href="#source-{block.source}">[{block.source}]</a>' if block.source else ""
        return f"<{tag}>{words}{link}</{tag}>"

    title, *_ = blocks = list(blocks)
    head = (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{escape(printable(title.words))}</title>\n<style>{_STYLE}</style>"
    )
    return "\n".join([head, *map(element, blocks), "</html>\n"])


def as_markdown(blocks: Iterable[Block]) -> str:
    def paragraph(block: Block) -> str:
        mark = _MARKS.get(block.kind, "")
        pieces = re.split(r"\n\s*\n", block.words.strip()) if block.kind == "quote" else [block.words]
        words = "\n>\n> ".join(_MARKDOWN.sub(r"\\\g<0>", printable(" ".join(piece.split()))) for piece in pieces)
        number = f"\\[{block.source}\\]" if block.source else ""
        return f"{number} {words}" if block.kind == "source" else f"{mark}{words} {number}".rstrip()

    return "\n\n".join(map(paragraph, blocks)) + "\n"
