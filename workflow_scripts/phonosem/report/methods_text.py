"""A study's methods and references as plain text, to copy into a paper in one piece.

A study's template is written from the settings that its tables record. Its line breaks and
indents become single spaces. docs/architecture.md lists what it can use.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from anyascii import anyascii
from jinja2 import Environment, StrictUndefined, Template, TemplateError

from phonosem.lexicon.account import authorities, corrections, losses, morphology
from phonosem.report.credits import credits, downloads, wordnets, works
from phonosem.report.results import Results
from phonosem.report.wording import counted

PHRASES = Path(__file__).with_name("phrases.jinja")
# The sections of the sources whose studies compare pairs of vectors.
OF_VECTORS = ("spaces", "corpora")


def methods_text(sources: list[Results], sizes: Mapping[str, str]) -> str:
    """Each source has a whole paragraph, since a paper may report only one of them.

    `sizes` says, by source, how large the corpora are that it is made from.
    """
    study = sources[0].study
    parts = [f"Methods: {study.question}"]
    for results in sources:
        parts += [
            f"Analysis of {results.source}",
            _paragraph(results, sizes.get(results.source, "")),
        ]
    if any("permutations" in used for each in sources for used in each.recorded.values()):
        inference = f"{{{{ phrases.inference({study.runs_on.SECTION in OF_VECTORS}) }}}}"
        parts += ["Statistical inference", _fill(inference, results)]
    text, known = " ".join(parts), works(study)
    cited = sorted((key for key in known if key in text), key=lambda key: anyascii(key).lower())
    parts += ["References", *(f"{key}. {known[key]}" for key in cited)]
    used = (each for results in sources for each in (*downloads(results), *wordnets(results)))
    if licences := dict.fromkeys(f"{_capital(each.title)}: {each.licence}." for each in used):
        parts += ["Licences of the data", *licences]
    return "\n\n".join(parts) + "\n"


def _capital(title: str) -> str:
    return re.sub("^the ", "The ", title)


def _paragraph(results: Results, sizes: str) -> str:
    study = results.study
    try:
        text = _fill("{{ phrases.opening() }}" + study.read(study.methods), results, sizes)
    except (TemplateError, KeyError) as error:
        raise ValueError(f"the template {study.name}/{study.methods} gave {error!r}") from error
    level = f"The significance level was {results.settings('claims')['alpha']:g}."
    return " ".join([text, *credits(results, text), level])


def _fill(template: str, results: Results, sizes: str = "") -> str:
    vectors = results.space(results.source) if results.study.runs_on.SECTION == "spaces" else {}
    known = {
        "results": results,
        "settings": results.settings,
        "table": results.table,
        "sizes": sizes,
    }
    known |= {"paper": results.study.paper, "trained": "min_count" in vectors and vectors}
    phrases = _compiled(PHRASES.read_text(encoding="utf-8")).make_module(known)
    return re.sub(r" *\n[ \n]*", " ", _compiled(template).render(known, phrases=phrases)).strip()


@cache
def _compiled(template: str) -> Template:
    jinja = Environment(undefined=StrictUndefined, finalize=_shown)
    jinja.filters.update(n="{:,}".format, counted=counted, listed=listed, file=file_named)
    jinja.filters.update(losses=losses, morphology=morphology)
    jinja.filters.update(authorities=authorities, corrections=corrections)
    return jinja.from_string(template)


def _shown(value: object) -> object:
    return f"{value:g}" if isinstance(value, float) else value


def listed(items: Iterable[object], form: str = "{}") -> str:
    *others, last = map(form.format, items)
    return f"{', '.join(others)} and {last}" if others else last


def file_named(path: str | dict[str, Any] | None, otherwise: str = "") -> str:
    if isinstance(path, dict):
        parts = [f"sheet {path['sheet']}"] if "sheet" in path else []
        parts += [f"column {column} as {name}" for name, column in path.get("columns", {}).items()]
        return f"{file_named(path['path'])} ({', '.join(parts)})"
    return f"the file {PurePath(path).name}" if path else otherwise
