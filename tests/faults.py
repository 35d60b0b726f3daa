"""Running commands that are going to fail, and telling whether two archives hold the same graph."""

import subprocess
import sys

from mail import mbox, message

from letterbook import explore
from letterbook.graph.schema import EDGES, NODES

# It heeds Ctrl-C even in a background job, and says when its imports are done, so that a kill falls in the work.
_COMMAND = """
import signal, letterbook.workflow, letterbook.cli.main
signal.signal(signal.SIGINT, signal.default_int_handler)
print(flush=True)
letterbook.cli.main.main()
"""


def started(*arguments, before=""):
    """The command in a process group of its own. `before` is Python to run first."""
    process = subprocess.Popen(
        [sys.executable, "-c", f"{before}\n{_COMMAND}", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    process.stdout.readline()
    return process


def readings(path, number=2100, texts=7):
    """A mailbox that is large enough for several batches, and so for workers."""
    notes = (message(f"Gauge {n % texts} is steady.", subject=f"Gauge {n % texts}", hours=n) for n in range(number))
    path.write_bytes(mbox(*notes))
    return path


def whole_graph(archive):
    """Every node and edge with its properties, but for the time at which a correction was made."""

    def rows(match, keys, part):
        columns = [*keys, *(f"x.`{name}`" for name in part.properties if name != "made_at")]
        _, found = explore.reader.engine(archive).query(f"MATCH {match} RETURN {', '.join(columns)}", {})
        return hash(tuple(sorted(map(repr, found)))), len(found)

    graph = {node.label: rows(f"(x:`{node.label}`)", [], node) for node in NODES}
    for edge in EDGES:
        graph[edge.type] = rows(f"(a)-[x:`{edge.type}`]->(b)", [f"a.`{edge.start.key}`", f"b.`{edge.end.key}`"], edge)
    return graph | {"search": explore.count_matches(archive, "the OR gauge")}
