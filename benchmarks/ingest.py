"""Time `letterbook ingest` beside `mu index` on a tree with a message in each file: python benchmarks/ingest.py TREE"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run([str(part) for part in command], check=True, capture_output=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    tree = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as temporary:
        mail, index, archive = (Path(temporary, name) for name in ("mail", "mu", "archive"))
        # mu reads only what lies in a folder named cur.
        files = [file for file in tree.rglob("*") if file.is_file()]
        for file in files:
            folder = mail / file.parent.relative_to(tree) / "cur"
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder)
        seconds("mu", "init", f"--muhome={index}", f"--maildir={mail}")
        peer = seconds("mu", "index", f"--muhome={index}")
        ours = seconds(sys.executable, "-m", "letterbook", "ingest", mail, "--archive", archive)
    print(f"{len(files):,} files: mu {peer:.0f} s, Letterbook {ours:.0f} s, {peer / ours:.2f} times as fast")
