"""Renders an HTML body as plain text that keeps its quoting."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_UNSEEN = {"script", "style", "head", "title", "template", "noscript", "xml", "svg"}
_LINES = {"div", "tr", "li", "dt", "dd", "address", "center", "section", "article", "header", "footer", "caption"}
_PARAGRAPHS = {"p", "pre", "table", "ul", "ol", "dl", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BLOCK_TAG = re.compile(r"<(/?)(?:div|blockquote|ul|ol|dl|section|center|table|span|font|[biu])\b[^<>]*>", re.I)
_DEEPEST_QUOTE = 50
_DEEPEST_NESTING = 1000


class _Page:
    """The lines written so far."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.line: list[str] = []
        self.depth = 0
        self.preformatted = 0

    def write(self, text: str) -> None:
        if self.preformatted:
            *complete, text = text.split("\n")
            for line in complete:
                self.line.append(line)
                self.end_line(even_if_empty=True)
        else:
            text = _SPACES.sub(" ", text)
            if not self.line or self.line[-1].endswith((" ", "\t")):
                text = text.lstrip(" ")
        if text:
            self.line.append(text)

    def end_line(self, even_if_empty: bool = False) -> None:
        if self.line or even_if_empty:
            text = "".join(self.line).replace("\xa0", " ").rstrip()
            if text or (self.lines and self.lines[-1].strip("> ")):
                marks = ">" * min(self.depth, _DEEPEST_QUOTE)
                text = "-- " if text == "--" else text
                self.lines.append(f"{marks} {text}" if marks and text else marks + text)
            self.line = []

    def cross(self, node: LexborNode, step: int) -> None:
        """Enters an element (step 1) or leaves it (step -1)."""
        tag = node.tag
        if tag in _LINES or tag in _PARAGRAPHS:
            self.end_line()
            if step < 0 and _is_quote(node):
                self.depth -= 1
            # Word writes each line as a paragraph without margins.
            if tag in _PARAGRAPHS and not (node.attributes.get("class") or "").startswith("Mso"):
                self.end_line(even_if_empty=True)
            if step > 0 and _is_quote(node):
                self.depth += 1
        if tag == "pre":
            self.preformatted += step
        elif tag == "br" and step > 0:
            self.end_line(even_if_empty=True)
        elif tag == "li" and step > 0:
            self.line.append("- ")
        elif tag in ("td", "th") and step > 0 and self.line:
            self.line.append("\t")


def html_to_text(html: str) -> str:
    """The readable text of an HTML body, with ">" before quoted lines."""
    page = _Page()
    root = LexborHTMLParser(_limit_nesting(html)).root
    pending: list[tuple[LexborNode, int]] = [(root, 1)] if root else []
    while pending:
        node, step = pending.pop()
        if step < 0:
            page.cross(node, step)
        elif node.is_text_node:
            page.write(node.text_content or "")
        elif (
            node.is_element_node and node.tag not in _UNSEEN and not _HIDDEN.search(node.attributes.get("style") or "")
        ):
            page.cross(node, step)
            pending.append((node, -1))
            pending.extend((child, 1) for child in reversed(list(node.iter(include_text=True))))
    page.end_line()
    return "\n".join(page.lines).strip("\n")


def _is_quote(node: LexborNode) -> bool:
    """Gmail's quote is a blockquote inside a gmail_quote div; older mail has only the div."""
    if node.tag == "blockquote":
        # Gmail's indent button also makes a blockquote, but one without a border.
        style = (node.attributes.get("style") or "").replace(" ", "")
        return not ("border:none" in style and "40px" in style)
    if node.tag != "div" or "gmail_quote" not in (node.attributes.get("class") or ""):
        return False
    return node.css_first("blockquote, .gmail_attr") is None


def _limit_nesting(html: str) -> str:
    """The parser takes quadratic time in the depth of nesting, so tags past any real depth are dropped."""
    if html.count("<") < _DEEPEST_NESTING:
        return html
    depth = 0

    def keep(tag: re.Match[str]) -> str:
        nonlocal depth
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth + bool(tag[1]) <= _DEEPEST_NESTING:
            return tag[0]
        return "<br>" if tag[0][1:4].lower() in ("div", "blo") else ""

    return _BLOCK_TAG.sub(keep, html)
