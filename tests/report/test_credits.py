"""The small run downloads nothing, so these pretend that a study's tables came from a resource."""

import pytest

from phonosem.downloads.catalogue import RESOURCES
from phonosem.report import results
from phonosem.report.methods_text import methods_text
from phonosem.report.page.document import write_page
from phonosem.report.results import Run


@pytest.mark.parametrize(
    ("study", "resource", "cited", "licence"),
    [
        ("homophones", "hanlp", "Feng and Townsend (2018)", "CC BY-NC-SA 4.0"),
        ("discovery", "glove", "Socher and Manning (2014)", "PDDL"),
        ("ratings", "vader", "Hutto and Gilbert (2014)", "MIT"),
        ("universals", "asjp", "Wichmann and others (2010)", "CC BY 4.0"),
    ],
)
def test_a_download_is_cited_listed_and_licensed(
    awkward, monkeypatch, study, resource, cited, licence
):
    read = results.read_provenance
    monkeypatch.setattr(
        results, "read_provenance", lambda path: read(path) | {"checksums": {resource: ""}}
    )
    sources = Run(awkward["summary"], awkward["tables"]).studies[study]
    text, rest = methods_text(sources, {}).split("\n\nReferences\n\n")
    references, licences = rest.split("Licences of the data")
    assert cited in text and f"{cited}. " in references and licence in licences
    assert RESOURCES["bert_zh"].title not in text


def test_each_wordnet_has_its_own_citation_and_licence(page_inputs, monkeypatch):
    def with_french(path):
        record = read(path)
        record["tables"]["spaces/french/vectors"] = "french"
        record["steps"]["french"] = {"wordnet_of": "fr"}
        return record

    read = results.read_provenance
    monkeypatch.setattr(results, "read_provenance", with_french)
    sources = Run(page_inputs["summary"], page_inputs["tables"]).studies["discovery"]
    text, rest = methods_text(sources, {}).split("\n\nReferences\n\n")
    assert "WOLF, from Sagot and Fišer (2008)" in text and "Bond and Foster (2013)" in text
    assert "Sagot and Fišer (2008). Building a free French wordnet" in rest
    assert "WOLF: CeCILL-C." in rest and "FinnWordNet" not in text + rest
    page = write_page(**page_inputs)["page"]
    assert page.count("<b>WOLF</b>. Sagot and Fišer") == 1 and "Licence: CeCILL-C." in page
