import pytest

from letterbook.ingest.zones import html_to_text, split_zones

ATTRIBUTION = (
    "On Wed, Mar 4, 2015 at 2:05 PM, Ann Lee &lt;<a href='mailto:ann@example.org'>ann@example.org</a>&gt; wrote:"
)


def test_readable_text():
    html = (
        "<head><title>T</title><style>p {}</style></head><script>run()</script><div style='display: none'>Preview</div>"
        "<p>Fish &amp;\n <b>chips</b><br>today</p><ul><li>one<li>two</ul>"
        "<table><tr><td>a<td>b</table><pre>if x:\n    y()</pre><!-- note -->"
    )
    assert html_to_text(html) == "Fish & chips\ntoday\n\n- one\n- two\n\na\tb\n\nif x:\n    y()"


def test_nested_quotes_keep_their_depth():
    text = html_to_text("Yes<blockquote>Sure?<blockquote>Go</blockquote></blockquote>Bo")
    assert [line for line in text.split("\n") if line.strip("> ")] == ["Yes", "> Sure?", ">> Go", "Bo"]


@pytest.mark.parametrize(
    "quote",
    [
        f"<div class=gmail_quote><div class=gmail_attr>{ATTRIBUTION}</div><blockquote>Ready?</blockquote></div>",
        f"<div class=gmail_quote>{ATTRIBUTION}<br>Ready?</div>",
        f"<blockquote type=cite><div>{ATTRIBUTION}</div><br><div>Ready?</div></blockquote>",
        "<hr><div id=divRplyFwdMsg><b>From:</b> Ann Lee &lt;ann@example.org&gt;<br><b>Sent:</b> Wednesday, March 4, "
        "2015 2:05 PM<br><b>To:</b> Bo<br><b>Subject:</b> Plan<div>&nbsp;</div></div><div>Ready?</div>",
    ],
    ids=["gmail", "gmail without blockquote", "apple", "outlook"],
)
def test_replies_can_be_split(quote):
    zones = split_zones(html_to_text(f"<div>Yes.</div>{quote}"))
    assert zones.text == "Yes."
    assert [(q.author, q.text) for q in zones.quoted] == [("Ann Lee <ann@example.org>", "Ready?")]


@pytest.mark.parametrize("tag", ["div", "blockquote", "em"])
def test_deep_nesting(tag):
    assert html_to_text(f"<{tag}>" * 20_000 + "deep").strip(">\n ") == "deep"
