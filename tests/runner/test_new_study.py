"""A study that is added as one folder, one rule file and one line of registration."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from phonosem.tables.parquet import read_provenance
from runs import add_toy_study, copy_run, copy_workflow, last_error, rules_in, snakemake
from toy.cases import WORDS

CONFIG = """
studies: [lengths]
vocabularies:
  mine: {path: mine.txt}
lengths: {vocabularies: [sample, mine]}
"""
TESTED = "results/lengths/mine/work/onsets.parquet"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """A finished run, with its checkout inside it, and what it printed."""
    folder = tmp_path_factory.mktemp("toy")
    add_toy_study(copy_workflow(folder / "checkout"))

    (folder / "mine.txt").write_bytes(WORDS)
    (folder / "config.yaml").write_text(CONFIG)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as site,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("no_proxy", "127.0.0.1")
        patch.setenv("TOY_URL", f"http://127.0.0.1:{site.server_port}/mine.txt")
        patch.setenv("TOY_SHA256", hashlib.sha256(WORDS).hexdigest())
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, run(folder, "all", "calibration", "download").stdout
        site.shutdown()


def run(folder, *arguments, **options):
    return snakemake(folder, *arguments, snakefile=folder / "checkout/Snakefile", **options)


def test_it_is_in_the_tables_that_span_all_studies(toy):
    folder, printed = toy

    def table(name):
        return pd.read_parquet(folder / f"results/{name}.parquet")

    assert table("summary")[["source", "claim", "verdict"]].to_numpy().tolist() == [
        [source, f"{onset}- words are long", verdict]
        for source in ("sample", "mine")
        for onset, verdict in (("gl", "supported"), ("sn", "not enough data"))
    ]
    assert table("excluded")["n_dropped"].tolist() == [1, 1]
    assert table("resources")["name"].tolist() == ["sample"]
    assert set(table("lengths/robustness")["agreement"]) == {"found in all", "found in none"}
    assert table("calibration")["n"].tolist() == [50, 50]
    assert "Lengths on mine (the word list mine.txt)" in printed
    assert "fill_cache" in rules_in(printed)


def test_a_step_gets_only_the_settings_that_it_names(toy):
    def given(table):
        return read_provenance(toy[0] / f"results/lengths/mine/{table}.parquet")["settings"]

    assert given("work/onsets") == {"path": "mine.txt", "onsets": ["gl", "sn"], "longest": 20}
    # The section has `onsets` too, but this step's parameter of that name is a table.
    assert given("claims") == {"source": "mine", "data": "the word list mine.txt", "alpha": 0.05}


def test_it_is_in_the_exports_and_the_report(toy):
    results = toy[0] / "results"
    assert pd.read_csv(results / "tables/lengths/mine/onsets.csv")["onset"].tolist() == ["gl", "sn"]
    assert "Length by onset" in (results / "tables/lengths/sample/onsets.tex").read_text()
    page = (results / "report.html").read_text(encoding="utf-8")
    for text in (
        "Are words with some onsets longer than others?",
        "Excess is in letters.",
        "snap, snow, snub, snore",
        "up to 20 letters from the file mine.txt",
        "Student (1908). The probable error",
        "A sample of words",
        "One sign of the alphabet",
        "The letters that the words begin with.",
        "Lengths across sources",
    ):
        assert text in page
    # It permutes nothing.
    assert "ermutation" not in (results / "tables/methods/lengths.txt").read_text()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("vocabularies={mine: {pth: a}}", "vocabularies.mine.pth is unknown; did you mean path?"),
        ("lengths={longest: 2}", "lengths.longest: leaves no room"),
    ],
)
def test_its_config_is_checked(toy, config, message):
    assert message in last_error(run(toy[0], "--dry-run", "--config", config, check=False))


@pytest.fixture
def edited(toy, tmp_path):
    """A copy of the run, in whose study each (file, old, new) has been replaced."""

    def edit(*changes):
        folder = tmp_path / "run"
        if not folder.exists():
            copy_run(toy[0], folder)
        for file, old, new in changes:
            room = "rules" if file.endswith(".smk") else "workflow_scripts/phonosem"
            path = folder / "checkout" / room / "studies" / file
            assert old in path.read_text()
            path.write_text(path.read_text().replace(old, new))
        return folder

    return edit


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            [
                ("lengths.smk", "SETTINGS.lengths,", "{'onsets': ['gl']},"),
                ("lengths/steps.py", "longest: int", "longest: int = 9"),
            ],
            "compare_lengths must give longest",
        ),
        # The table of the earlier run is still there under the right name.
        (
            [("lengths.smk", "work/onsets", "work/onset")],
            "no rule makes results/lengths/mine/work/onsets.parquet",
        ),
        ([("lengths/claims.py", '"question"', '"Question"')], "or figure, not Question"),
        ([("lengths/methods.jinja", "used.longest", "used.longst")], "lengths/methods.jinja gave"),
        ([("lengths/study.py", "longest: Count", "alpha: Count")], "can have no key alpha"),
    ],
)
def test_a_slip_in_the_study_stops_the_run_and_is_named(edited, changes, message):
    done = run(edited(*changes), "--config", "lengths={vocabularies: [mine]}", check=False)
    assert done.returncode and message in done.stdout


@pytest.mark.parametrize(
    ("module", "line"),
    [("claims", "from .claims import state_claims"), ("__init__", "from . import LIMIT")],
)
def test_a_relative_import_counts_for_reruns(edited, module, line):
    folder = edited(
        ("lengths/steps.py", "import pandas as pd", f"import pandas as pd\n{line}"),
        ("lengths/__init__.py", '."""', '."""\nLIMIT = 1'),
    )
    run(folder, TESTED)
    edited((f"lengths/{module}.py", '."""', '."""\nOTHER = 2'))
    assert "compare_lengths" in rules_in(run(folder, TESTED, "--dry-run").stdout)


def test_a_rule_may_name_an_input_that_is_no_result(edited):
    claims = 'step=step("studies.lengths.claims'
    folder = edited(("lengths.smk", claims, f'_words="mine.txt",\n        {claims}'))
    assert "length_claims" in rules_in(run(folder, "--dry-run", "-R", "length_claims").stdout)


def test_a_study_without_a_source_is_refused(edited):
    folder = edited(("lengths/study.py", '= ["sample"]', "= []"))
    (folder / "config.yaml").write_text("studies: [lengths]")
    assert "lengths.vocabularies: should name" in last_error(run(folder, check=False))


def test_download_code_reruns_only_the_download_and_a_new_pin_its_readers(
    toy, tmp_path, monkeypatch
):
    folder = copy_run(toy[0], tmp_path / "run")
    with (folder / "checkout/workflow_scripts/phonosem/downloads/web.py").open("a") as code:
        code.write("RETRIES = 1\n")
    expected = {"record_download", "gather", "export_tables", "write_page", "all"}
    assert rules_in(run(folder, "--dry-run").stdout) == expected
    monkeypatch.setenv("TOY_SHA256", "0" * 64)
    assert "compare_lengths" in rules_in(run(folder, "--dry-run").stdout)
