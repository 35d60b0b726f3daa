"""A real, disposable Neo4j server, run from its makers' jars.

`python tests/neo4j_server.py DIR [HEAP]` serves from DIR until it is interrupted.
"""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

POM = Path(__file__).parent / "neo4j" / "pom.xml"
START_SECONDS = 300
STOP_SECONDS = 60
JAVA_FLAGS = [
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dfile.encoding=UTF-8",
]
CONFIG = """\
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size={heap}
dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.security.allow_csv_import_from_file_urls=false
db.query.default_language=CYPHER_25
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
# Without this, every stop waits 10 s for the network to go quiet.
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""


@dataclass(frozen=True)
class Server:
    """Where a running server listens, and how to sign in."""

    uri: str
    username: str
    password: str
    process: subprocess.Popen[bytes]


def missing_tools() -> list[str]:
    """The programs that the server needs and that are not on PATH."""
    return [tool for tool in ("java", "mvn") if shutil.which(tool) is None]


@contextmanager
def running_neo4j(home: Path, heap: str = "1g", port: int | None = None, brief: bool = False) -> Iterator[Server]:
    """Serve from `home` on loopback, at `port` or a free one, with a page cache as large as the heap.

    A `home` that was used before keeps its data and its password. A `brief` server does without Java's optimising
    compiler, which would take more time than it saves.
    """
    home = home.resolve()
    port = port or _free_port()
    java, env = _java(heap, brief), _configure(home, heap, port)
    password = _password(home, _java(heap, brief=True), env)

    entry = "org.neo4j.server.Neo4jCommunity"
    command = [*java, entry, f"--home-dir={home}", f"--config-dir={env['NEO4J_CONF']}", "--console-mode"]
    log = home / "console.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT)
    server = Server(f"bolt://127.0.0.1:{port}", "neo4j", password, process)
    try:
        _wait_for_login(server, log)
        yield server
        # A test that kills its server also waits for it, which sets `returncode`.
        if process.returncode is None and process.poll() is not None:
            raise _failure(f"exited with status {process.returncode} while in use", log)
    finally:
        _stop(process)


def admin_import(home: Path, export: Path, heap: str = "1g") -> None:
    """Fill a new `home` from what `letterbook export neo4j` wrote, with the command that the manual gives."""
    command = [*_java(heap), "org.neo4j.cli.AdminTool", "database", "import", "full", "@import.args"]
    _run(command, "import the graph", _configure(home.resolve(), heap, 0), export)


def _java(heap: str, brief: bool = False) -> list[str]:
    compiler = ["-XX:TieredStopAtLevel=1"] if brief else []
    return ["java", *JAVA_FLAGS, *compiler, f"-Xmx{heap}", "-cp", str(_jars() / "*")]


def _configure(home: Path, heap: str, port: int) -> dict[str, str]:
    """Write the settings, and give the environment that leads to them."""
    conf = home / "conf"
    conf.mkdir(parents=True, exist_ok=True)
    (conf / "neo4j.conf").write_text(CONFIG.format(port=port, heap=heap))
    return {**os.environ, "NEO4J_HOME": str(home), "NEO4J_CONF": str(conf)}


def _jars() -> Path:
    """The cached jars. The folder gets its name only once the download is complete."""
    version = ElementTree.parse(POM).findtext(".//{*}dependency/{*}version")
    jars = Path.home() / ".cache" / "letterbook" / f"neo4j-{version}"
    if jars.is_dir():
        return jars
    jars.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="download-", dir=jars.parent) as scratch:
        lib = Path(scratch) / "lib"
        # Maven leaves a target folder beside the POM, so it gets a copy.
        pom = shutil.copy(POM, scratch)
        maven = [shutil.which("mvn") or "mvn", "--batch-mode", "--quiet", "--file", pom]
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime"]
        _run([*maven, *goal, f"-DoutputDirectory={lib}"], f"fetch Neo4j {version} with Maven")
        try:
            lib.rename(jars)
        except OSError:
            if not jars.is_dir():  # otherwise a parallel test run finished first
                raise
    return jars


def _password(home: Path, java: list[str], env: dict[str, str]) -> str:
    """Neo4j takes an initial password only before its first start, so `home` remembers it."""
    saved = home / "password"
    if not saved.exists():
        password = secrets.token_hex(16)
        admin = [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
        _run(admin, "set Neo4j's password", env)
        saved.touch(mode=0o600)
        saved.write_text(password)
    return saved.read_text()


def _run(command: list[str], purpose: str, env: dict[str, str] | None = None, folder: Path | None = None) -> None:
    result = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode:
        raise RuntimeError(f"Could not {purpose}:\n{result.stdout}{result.stderr}")


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _wait_for_login(server: Server, log: Path) -> None:
    process = server.process
    deadline = time.monotonic() + START_SECONDS
    with GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
        while process.poll() is None:
            with suppress(DriverError, Neo4jError), driver.session() as session:
                session.run("RETURN 1").consume()
                return
            if time.monotonic() > deadline:
                raise _failure(f"accepted no login within {START_SECONDS} s", log)
            time.sleep(0.5)
    raise _failure(f"exited with status {process.returncode} while starting", log)


def _failure(what: str, log: Path) -> RuntimeError:
    return RuntimeError(f"Neo4j {what}. Its log, {log}:\n{log.read_text(errors='replace')}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve a disposable Neo4j until interrupted.")
    parser.add_argument("home", type=Path, help="folder for the server's data and logs")
    parser.add_argument("heap", nargs="?", default="1g", help="Java heap size (default: 1g)")
    args = parser.parse_args()
    if missing := missing_tools():
        parser.error(f"{' and '.join(missing)} not found: install Java 25 and Maven 3.10")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running_neo4j(args.home, args.heap) as server:
        print(f"NEO4J_URI={server.uri}")
        print(f"NEO4J_USERNAME={server.username}")
        print(f"NEO4J_PASSWORD={server.password}", flush=True)
        server.process.wait()


if __name__ == "__main__":
    main()
