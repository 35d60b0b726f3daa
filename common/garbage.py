"""Python's cycle collector, in a process of Letterbook's own."""

import atexit
import gc


def collect_seldom() -> None:
    """Mail makes millions of small objects, and few cycles. The last collection alone is a fifth of a look-up."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
