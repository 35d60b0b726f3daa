import pytest

from letterbook.ingest.zones import prose_spans


def prose(text):
    return [text[start:end] for start, end in prose_spans(text)]


@pytest.mark.parametrize(
    "machine_text",
    [
        ">>> sorted(names)\n['ann', 'bo']",
        'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    run()\nKeyError: 3',
        "def run(path):\n    return open(path)",
        "static int probe(struct device *dev)\n{\n\treturn 0;\n}",
        "[   12.345678] i2c: could not find the device on this bus\n[   12.4] done",
        "2015-03-04 14:05:00 ERROR please restart the server as soon as you can",
        "Desk      Volume     Price\nWest      1,200      31.50",
        "```\nplease do not read this as a request\n```",
    ],
)
def test_machine_text_is_left_out(machine_text):
    assert prose(f"I get this:\n\n{machine_text}\n\nCan you look?") == ["I get this:", "Can you look?"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,\n\nPlease call sort_keys() before you write the file, or the\norder = chaos rule will apply to us.\n\nBo",
        "  Please send:\n - the signed contract\n - the invoice",
        "I agree.   Send it today.   Thanks.",
        "+1",
        "ok",
    ],
)
def test_prose_is_one_span(text):
    assert prose(text) == [text.strip()]


def test_no_text_has_no_spans():
    assert prose_spans("") == []
