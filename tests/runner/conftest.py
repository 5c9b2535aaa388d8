import pytest

from runs import TOY_WORDS, add_toy_study, copy_workflow, snakemake

CONFIG = """
studies: [lengths]
vocabularies: {one: {path: one.txt}, two: {path: two.txt}}
lengths: {vocabularies: [one, two]}
"""


@pytest.fixture(scope="module")
def toy_run(tmp_path_factory):
    """A folder in which the toy study has run on two lists, its Snakefile, and what it printed."""
    base = tmp_path_factory.mktemp("whole")
    add_toy_study(snakefile := copy_workflow(base / "checkout"))
    (folder := base / "run").mkdir()
    for name, text in {"one.txt": TOY_WORDS, "two.txt": TOY_WORDS, "config.yaml": CONFIG}.items():
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        # The toy's download, which this config does not use.
        patch.setenv("TOY_URL", "unused.txt")
        patch.setenv("TOY_SHA256", "0" * 64)
        yield folder, snakefile, snakemake(folder, snakefile=snakefile).stdout
