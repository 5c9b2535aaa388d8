"""A hash of the code that a step runs, blind to comments, docstrings and layout."""

import ast
import hashlib
import sys
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Where a library is installed under another name than it is imported by, or brings data that
# decides results.
DISTRIBUTIONS = {
    "PIL": ["pillow"],
    "MeCab": ["mecab-python3", "unidic-lite"],
    "badwords": ["badwords-py"],
    "enchant": ["pyenchant"],
    "rattler": ["py-rattler"],
    "sklearn": ["scikit-learn"],
    "umap": ["umap-learn"],
    "unidic_lite": ["unidic-lite"],
    "yaml": ["pyyaml"],
}
# A step that only reads a resource depends on its checksum, and not on how it is fetched.
# So this code counts only for the steps that are part of it.
DOWNLOADS = "phonosem.downloads"
# It reads and writes every step's tables.
ADAPTER = "phonosem.runner.adapter"


@dataclass(frozen=True)
class Module:
    digest: str
    imports: frozenset[str]
    # By function: the parameters that could be settings, since they take no table.
    settings: dict[str, set[str]]


@cache
def code_hash(*modules: str) -> tuple[str, dict[str, str]]:
    """The hash of modules with all that they import from the package, and library versions."""
    own: set[str] = set()
    libraries: set[str] = set()
    waiting, fetches = list(modules), modules[0].startswith(DOWNLOADS)
    while waiting:
        name = waiting.pop()
        if not name.startswith("phonosem."):
            libraries.add(name.split(".")[0])
        elif (
            name not in own
            and (fetches or not name.startswith(DOWNLOADS))
            and _file(name).is_file()
        ):
            own.add(name)
            waiting.extend(_parse(name).imports)
    digest = hashlib.sha256("".join(_parse(n).digest for n in [ADAPTER, *sorted(own)]).encode())
    installed = (
        distribution
        for library in libraries - sys.stdlib_module_names - {"phonosem", "tqdm"}
        for distribution in DISTRIBUTIONS.get(library, [library])
    )
    return digest.hexdigest(), {name: installed_version(name) for name in sorted(installed)}


def settings_of(step: str) -> set[str]:
    """Of `module:function`. Importing it would load its libraries while Snakemake plans."""
    module, function = step.split(":")
    return _parse(f"phonosem.{module}").settings.get(function, set())


def _file(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return package if (package := path / "__init__.py").is_file() else path.with_suffix(".py")


@cache
def _parse(module: str) -> Module:
    file = _file(module)
    tree = ast.parse(file.read_bytes())
    package = ".".join(file.parent.relative_to(PACKAGE.parent).parts)
    beside = {path.name: path for path in file.parent.iterdir() if path.suffix not in ("", ".py")}
    imports: set[str] = set()
    digest = hashlib.sha256()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            imports.update([origin, *(f"{origin}.{alias.name}" for alias in node.names)])
        elif isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            if ast.get_docstring(node, clean=False) is not None:
                del node.body[0]
        elif isinstance(node, ast.Constant) and node.value in beside:
            # A table or template that the module names is part of its code.
            digest.update(beside[str(node.value)].read_bytes())
    digest.update(ast.dump(tree).encode())
    settings = {
        node.name: {each.arg for each in node.args.kwonlyargs if "DataFrame" not in ast.dump(each)}
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
    }
    return Module(digest.hexdigest(), frozenset(imports), settings)


@cache
def installed_version(distribution: str) -> str:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        # With --sdm conda the libraries are in the jobs' environment, which Snakemake watches.
        return ""
