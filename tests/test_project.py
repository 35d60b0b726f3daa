"""The project's own shape: its imports, its packaging and its manual."""

import ast
import re
import runpy
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = ["common", "ingest", "archive", "analytics", "graph", "explore", "workflow", "evaluation", "dashboard", "cli"]


def sources(folder):
    return sorted((ROOT / folder).rglob("*.py"))


def folders_imported(path):
    depth = len(path.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            yield from [node.module.partition(".")[0]] if node.module else (name.name for name in node.names)


def test_imports_go_one_way():
    upward = [
        (str(path.relative_to(ROOT)), imported)
        for place, folder in enumerate(LAYERS)
        for path in sources(folder)
        for imported in folders_imported(path)
        if imported not in LAYERS[: place + 1]
    ]
    assert upward == []


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(("letterbook", *path.parent.relative_to(ROOT).parts)) for folder in LAYERS for path in sources(folder)
    }
    assert found | {"letterbook", "letterbook.sample"} == set(listed)


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(ROOT / "docs" / "generate.py")["pages"]().items():
        current = (ROOT / "docs" / name).read_text(encoding="utf-8") == text
        assert current, f"{name} is out of date; run python docs/generate.py"


def test_links_in_the_manual_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
