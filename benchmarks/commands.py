"""Time each look-up command, from start to exit: python benchmarks/commands.py ARCHIVE WHO TOPIC"""

import statistics
import subprocess
import sys
import time

ROUNDS = 3


def seconds(arguments: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "letterbook", *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    archive, who, topic = sys.argv[1:]
    commands = [
        ["status", "--help"],
        ["status"],
        ["search", topic],
        ["cypher", "MATCH (m:Message) RETURN count(m) AS n"],
        ["people"],
        ["person", who],
        ["tasks"],
        ["requests", "--to", who],
        ["experts", topic],
        ["decisions", topic],
        ["trace", topic],
    ]
    for command in commands:
        median = statistics.median(seconds([*command, "--archive", archive]) for _ in range(ROUNDS))
        print(f"{median:5.2f} s  {' '.join(command)}")
