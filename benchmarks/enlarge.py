"""More mail than the real files hold: each further copy of them is another firm's, in other years.

Surnames, the firm's name and all but the commonest words gain a letter, and each year is four later, so that no two
copies merge. The common words and the layout stay, so the mail is still English and quotes are still found.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from letterbook.common.parallel import parallel_map
from letterbook.common.text import bare_subject

FULL_SIZE = 517_000
_COMMON_WORDS = 4000
_WORD = re.compile(rb"([A-Za-z]{4,})")
_SURNAME = re.compile(rb"\b[a-z]+\.([a-z]{4,})@")
_YEAR = re.compile(rb"\b(?:(199\d|200\d)|(\d\d?/\d\d?/)(9\d|0\d))\b")
_SUBJECT_OR_DATE = re.compile(rb"^(?:Subject|Date): *(.*)", re.M)
_LAYOUT = b"""
    from sent subject date message original forwarded content type text plain charset ascii transfer encoding quoted
    printable mime version folder origin filename recipients wrote mailto please thanks that this with will have your
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
    october november december
"""


def enlarge(tree: Path, output: Path, size: int = FULL_SIZE) -> None:
    """Write `size` files into `full`, a tenth of them into `tenth` too, and a hundredth as many others into `more`."""
    files = sorted(file for file in tree.rglob("*") if file.is_file())
    places = ((copy, file) for copy in count() for file in files)
    write = partial(_write, tree, output, _kept_words(files[::5]))
    wanted = [("full", *place) for place in islice(places, size)]
    wanted += [("more", wanted[-1][1] + 1, file) for file in files[: size // 100]]
    for _ in parallel_map(write, (wanted[start : start + 20_000] for start in range(0, len(wanted), 20_000))):
        pass


def _kept_words(files: list[Path]) -> frozenset[bytes]:
    words, surnames = Counter(), {b"enron"}
    for file in files:
        raw = file.read_bytes().lower()
        words.update(set(_WORD.findall(raw)))
        surnames.update(_SURNAME.findall(raw))
    return frozenset({word for word, _ in words.most_common(_COMMON_WORDS)} - surnames | set(_LAYOUT.split()))


def _write(tree: Path, output: Path, kept: frozenset[bytes], wanted: list[tuple[str, int, Path]]) -> None:
    for part, copy, file in wanted:
        raw, name = file.read_bytes(), Path(f"firm{copy}", file.relative_to(tree))
        content = _rewritten(raw, copy, kept) if copy else raw
        for folder in _folders(part, raw, copy):
            (output / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (output / folder / name).write_bytes(content)


def _folders(part: str, raw: bytes, copy: int) -> Iterator[str]:
    """The tenth is drawn by subject, so that it keeps threads and duplicates whole."""
    yield part
    date, subject, *_ = *_SUBJECT_OR_DATE.findall(raw), b"", b""
    if part == "full" and zlib.crc32(bare_subject(subject.decode("latin-1")).encode() or date) % 10 == copy % 10:
        yield "tenth"


def _rewritten(raw: bytes, copy: int, kept: frozenset[bytes]) -> bytes:
    def later(year: re.Match[bytes]) -> bytes:
        return b"%d" % (int(year[1]) + 4 * copy) if year[1] else year[2] + b"%02d" % ((int(year[3]) + 4 * copy) % 100)

    pieces = _WORD.split(_YEAR.sub(later, raw))
    pieces[1::2] = map(partial(_word, kept, b"aeiouy"[copy - 1 : copy]), pieces[1::2])
    return b"".join(pieces)


def _word(kept: frozenset[bytes], letter: bytes, word: bytes) -> bytes:
    return word if word.lower() in kept else word + (letter.upper() if word.isupper() else letter)
