"""The manual's lists of config keys and result columns, against the code."""

import re
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
import yaml
from pydantic import TypeAdapter

from manual import RESULTS, with_declared_tables
from phonosem.settings.model import settings_model
from phonosem.stats.inference import with_significance
from phonosem.studies.calibration import rate_tests
from phonosem.studies.phonesthemes.judgments import score_judgments
from phonosem.studies.registry import STUDIES

Settings = settings_model(STUDIES.values())
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERMEDIATE = {"work", "dropped", "word2vec", "corpora", "resources", "calibration", "figures"}


def rows(text):
    lines = (line for line in text.splitlines() if line.startswith("| `"))
    return [[cell.strip() for cell in line.strip("|").split(" | ")] for line in lines]


def names(text):
    return set(re.findall(r"`([\w/]+)`", text))


def fields(model, parent=""):
    for name, field in model.model_fields.items():
        if name in Settings.DATA and model is Settings:
            yield from fields(Settings.DATA[name], f"{name}.NAME.")
        elif hasattr(field.annotation, "model_fields"):
            yield from fields(field.annotation, f"{parent}{name}.")
        else:
            yield f"{parent}{name}", field


def test_every_config_key_is_listed_with_its_default():
    listed = {
        key.strip("`"): default if default == "required" else yaml.safe_load(default.strip("`"))
        for key, default, _ in rows((ROOT / "docs/config.md").read_text(encoding="utf-8"))
    }
    assert listed == {
        key: "required" if field.is_required() else field.default for key, field in fields(Settings)
    }


def test_the_studies_tables_are_listed_as_they_are_declared():
    page = RESULTS.read_text(encoding="utf-8")
    assert page == with_declared_tables(page), "Run: python tests/manual.py"


def documented_tables():
    """Each table's pattern, with the names that its entry uses."""
    _, *sections = (ROOT / "docs/results.md").read_text(encoding="utf-8").split("\n## ")
    shared = set().union(*(names(row[0]) for row in rows(sections[0])))
    for section in sections[1:]:
        folder = section.split()[0] if section.split()[0].endswith("/") else ""
        for table, _, columns in rows(section):
            pattern = re.sub("[A-Z]{4,}", "[^/]+", folder + table.strip("`"))
            yield pattern, names(columns) | (shared if "TEST" in columns else {"caution"})


def test_every_result_table_and_column_is_listed(small_run, tmp_path):
    results, documented = small_run / "results", dict(documented_tables())
    trial = {"test": "t", "method": "calibrated", "data": "uniform", "size": 0, "level": 1, "p": 1}
    trials = pd.DataFrame([trial | dict.fromkeys(("truth", "ci_low", "ci_high"), 0.0)])
    found = {
        "calibration": list(rate_tests(trials=[trials], runs=[["a", "b"]], alpha=0.05)["table"])
    }
    key = pd.read_parquet(next(results.glob("phonesthemes/*/answer_key.parquet")))
    key.assign(rater="r1", choice=key["label"]).to_csv(tmp_path / "answers.csv")
    scored = score_judgments(key=key, judgments=tmp_path / "answers.csv", answer_key=None)
    found["phonesthemes/any/judgments"] = list(with_significance(scored["tests"], 0.05))
    for path in results.rglob("*.parquet"):
        if not INTERMEDIATE & set(path.relative_to(results).parent.parts):
            found[str(path.relative_to(results).with_suffix(""))] = pq.read_schema(path).names
    used, unlisted = set(), {}
    for table, columns in found.items():
        patterns = [each for each in documented if re.fullmatch(each, table)]
        if lacking := set(columns) - (documented[patterns[0]] if patterns else set()):
            unlisted[table] = lacking
        used.update(patterns[:1])
    assert not unlisted, f"docs/results.md lacks {unlisted}"
    optional = {f"{s.name}/[^/]+/{t.name}" for s in STUDIES.values() for t in s.tables if t.when}
    # Only a dictionary that is tested itself gets labels.
    optional.add("spaces/[^/]+/terms")
    assert used | optional == set(documented)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_config_examples_are_valid(page):
    text = page.read_text(encoding="utf-8")
    assert text.startswith("# ")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    if page.name != "clusters.md":
        for example in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL):
            TypeAdapter(Settings).validate_python(yaml.safe_load(example))
