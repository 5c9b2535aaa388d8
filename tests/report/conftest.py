import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from phonosem.report.exports import export_tables
from phonosem.report.page.document import write_page
from phonosem.studies.registry import STUDIES
from phonosem.tables.parquet import read_provenance, read_table, write_table

AWKWARD = {
    "planted": "<script>",
    "absent": "$x$",
    "rain": "=1+1",
    "anger": "a_b",
    "glow": "</td><script>document.title='broken'</script>",
}
GLOSSES = {"glue": "<i>loud</i> noise"}
CAUTION = "Subword vectors: similar spellings are similar by construction."


def _swap(value):
    if isinstance(value, str):
        return AWKWARD.get(value, value)
    return [_swap(each) for each in value] if getattr(value, "dtype", None) == "O" else value


@pytest.fixture(scope="session")
def awkward(small_run: Path, tmp_path_factory: pytest.TempPathFactory) -> dict:
    """The inputs of the page, with awkward words and with a caution on the space `english`."""
    root = tmp_path_factory.mktemp("awkward")
    source = small_run / "results"
    shutil.copytree(source / "figures", root / "figures")
    tables = []
    for pattern in ["*", "*/robustness", *(f"{study}/*/*" for study in STUDIES)]:
        for path in sorted(source.glob(f"{pattern}.parquet")):
            table, target = read_table(path), root / path.relative_to(source)
            for column in {"set", "group", "groups", "word", "words"} & set(table):
                table[column] = table[column].map(_swap)
            if path.match("discovery/english/selection.parquet"):
                table["gloss"] = table["word"].map(GLOSSES).fillna("")
            origin = table.get("source", pd.Series(path.parent.name, index=table.index))
            if (origin == "english").any():
                table["caution"] = origin.map({"english": CAUTION})
            target.parent.mkdir(parents=True, exist_ok=True)
            write_table(target, table, read_provenance(path))
            tables += [target] if target.parent != root else []
    names = ("headlines", "excluded", "resources", "provenance")
    return {name: read_table(root / f"{name}.parquet") for name in names} | {
        "summary": root / "summary.parquet",
        "tables": tables,
        "figures": [path.parent for path in sorted(root.glob("figures/**/figures.json"))],
    }


@pytest.fixture(scope="session")
def files(awkward: dict) -> dict[str, bytes]:
    """What is exported from them."""
    inputs = {name: awkward[name] for name in ("summary", "excluded", "tables")}
    return export_tables(**inputs, corpora=[], made_from={})["folder"]


@pytest.fixture(scope="session")
def page_inputs(awkward: dict, files: dict[str, bytes]) -> dict:
    """The inputs of the page, with those files in their folder."""
    exports = awkward["summary"].with_name("tables")
    for name, content in files.items():
        (exports / name).parent.mkdir(parents=True, exist_ok=True)
        (exports / name).write_bytes(content)
    return awkward | {"exports": exports}


@pytest.fixture(scope="session")
def report(page_inputs: dict, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The page alone in a folder, as a reader has it who was sent nothing else."""
    path = tmp_path_factory.mktemp("sent") / "report.html"
    path.write_text(write_page(**page_inputs)["page"], encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium is on the PATH")
    with sync_playwright() as playwright:
        # Chromium's sandbox refuses to run as root.
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--no-sandbox"] if os.geteuid() == 0 else []
        )


@pytest.fixture(scope="module")
def visit(browser, report):
    page = browser.new_page(offline=True)
    # Only a failing test waits this long, and a busy machine must not fail one.
    page.set_default_timeout(120_000)
    expect.set_options(timeout=120_000)
    requests, complaints = set(), []
    page.on("request", lambda request: requests.add(request.url.split("#")[0]))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.goto(report.as_uri())
    return page, page.evaluate("history.state"), requests, complaints


@pytest.fixture
def page(visit, report):
    """Every test also checks that the page asked for nothing and complained of nothing."""
    page, fresh, requests, complaints = visit
    page.set_viewport_size({"width": 1366, "height": 768})
    # Loading it anew would take seconds. The rows stay as the last test sorted them.
    page.locator("#asked").fill("")
    page.evaluate("state => { restore(state); remember(); scrollTo(0, 0); }", fresh)
    yield page
    assert {url for url in requests if not url.startswith(("data:", "blob:"))} == {report.as_uri()}
    assert complaints == []
