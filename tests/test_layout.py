"""What docs/architecture.md says of the package's layout."""

import ast
from collections import Counter
from pathlib import Path

import phonosem
from phonosem.studies.registry import STUDIES

PACKAGE = Path(phonosem.__file__).parent
TREES = {path.relative_to(PACKAGE): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


def test_a_public_class_has_a_name_of_its_own():
    classes = (node for tree in TREES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, n in names.items() if n > 1 and name[0] != "_"] == []


def test_only_a_study_and_the_api_import_its_modules():
    strangers = [
        (str(path), name)
        for path, tree in TREES.items()
        if path.name != "api.py"
        for name in imported(tree)
        for study in STUDIES
        if name.startswith(f"phonosem.studies.{study}.") and path.parts[:2] != ("studies", study)
    ]
    assert strangers == []


def test_no_step_imports_snakemake():
    users = {
        path.as_posix()
        for path, tree in TREES.items()
        if any(name.split(".")[0] == "snakemake" for name in imported(tree))
    }
    assert users <= {"runner/engine.py", "runner/terminal.py"}
