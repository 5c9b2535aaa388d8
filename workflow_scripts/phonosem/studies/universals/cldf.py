"""A CLDF Wordlist: its metadata file, or a folder or zip that holds one.

CLDF also allows a data set without metadata, whose tables have the standard names and columns.
"""

import csv
import tempfile
import zipfile
import zlib
from pathlib import Path

import pandas as pd
from pycldf import Dataset

from phonosem.errors import UserError
from phonosem.studies.universals.forms import one_word_a_row, sounds_only
from phonosem.studies.universals.wordlist import TRUE, Wordlist
from phonosem.tables.cldf_files import BARE_TABLES, is_wordlist, table_files
from phonosem.tables.table_files import MAX_UNPACKED_BYTES

GLOTTOCODE = r"[a-z0-9]{4}\d{4}"
# By our name: the CLDF property, or else a column's usual name.
LANGUAGES = {
    "id": "id",
    "list": "name",
    "family": "Family family Family_name",
    "area": "macroarea Macroarea",
    "glottocode": "glottocode Glottocode",
    "iso": "iso639P3code ISO639P3code",
    "latitude": "latitude Latitude",
    "longitude": "longitude Longitude",
}
FORMS = {
    "id": "id",
    "list": "languageReference",
    "concept": "parameterReference",
    "form": "form",
    "segments": "segments",
    "loan": "Loan loan Borrowed",
}


def is_cldf(path: Path) -> bool:
    """Return whether a path is to be read as CLDF, and not as a plain table."""
    if path.is_dir() or path.suffix.lower() in (".json", ".zip"):
        return True
    if path.name != BARE_TABLES["FormTable"]:
        return False
    with path.open("rb") as file:
        header = file.readline()
    return b"Language_ID" in header and b"Parameter_ID" in header


def read_cldf(path: Path, transcription: str) -> Wordlist:
    try:
        if path.suffix.lower() != ".zip" or path.is_dir():
            return _read(_metadata(path, path), transcription)
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(f"{path}: unpacks to more than the limit of 1 GiB.")
            archive.extractall(folder)
            return _read(_metadata(Path(folder), path), transcription)
    except UserError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, FileNotFoundError, csv.Error) as error:
        raise UserError(f"{path}: the CLDF data set is not whole ({error}).") from None
    # pycldf has no error of its own for tables that do not fit their metadata.
    except (ValueError, LookupError, TypeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(f"{path}: not a valid CLDF Wordlist ({cause}).") from None


def _metadata(place: Path, given: Path) -> Path:
    """Return the file that describes the Wordlist, or without one its forms.csv."""
    if place.suffix == ".csv" and place.is_file():
        beside = sorted(filter(is_wordlist, place.parent.glob("[!.]*metadata.json")))
        return beside[0] if len(beside) == 1 else place
    files = sorted(place.rglob("[!.]*metadata.json")) if place.is_dir() else [place]
    files += [file for file in [place / "metadata.json"] if file.is_file()]
    found = [file for file in files if is_wordlist(file)]
    if not files:
        found = sorted(place.rglob(BARE_TABLES["FormTable"]))
    if not found:
        raise UserError(f"{given}: holds no metadata of a CLDF Wordlist.")
    # A Lexibank repository may keep the data sets that it was made from below raw/.
    found = [file for file in found if len(file.parts) == min(len(each.parts) for each in found)]
    if len(found) > 1:
        names = ", ".join(str(file.relative_to(place)) for file in found)
        raise UserError(f"{given}: holds several CLDF Wordlists ({names}). Name one as the path.")
    return found[0]


def _dataset(path: Path) -> Dataset:
    if path.suffix != ".csv":
        table_files(path)
        return Dataset.from_metadata(path)
    dataset = Dataset.from_data(path)
    for component, name in BARE_TABLES.items():
        if not (table := path.with_name(name)).is_file():
            continue
        if component not in dataset:
            dataset.add_component(component)
        with table.open(encoding="utf-8-sig", newline="") as file:
            header = next(csv.reader(file), [])
        own = [column for column in header if not dataset.get((component, column))]
        dataset.add_columns(component, *own)
    return dataset


def _read(metadata: Path, transcription: str) -> Wordlist:
    dataset = _dataset(metadata)
    forms = _table(dataset, "FormTable", FORMS)
    if (column := dataset.get(("FormTable", "parameterReference"))) and column.separator:
        # One form may be the word for several concepts.
        forms = forms.assign(concept=forms["concept"].str.split()).explode("concept")
        forms = forms.dropna(subset="concept").astype({"concept": str})
    lists = _table(dataset, "LanguageTable", LANGUAGES)
    if lists.empty:
        ids = forms["list"].drop_duplicates()
        codes = ids.where(ids.str.fullmatch(GLOTTOCODE), "")
        lists = pd.DataFrame({"id": ids, "list": ids, "glottocode": codes})
    concepts = _table(dataset, "ParameterTable", {"id": "id", "concept": "name"})
    for column, table in (("list", lists), ("concept", concepts)):
        # Two lists of one name are still two lists.
        clear = (table[column] != "") & ~table[column].duplicated(keep=False)
        table[column] = table[column].where(clear, (table[column] + " " + table["id"]).str.strip())
        names = dict(zip(table["id"], table[column], strict=True))
        forms[column] = [names.get(each, each) for each in forms[column]]
    # Where forms are segmented, the others are in the source's own spelling.
    segmented = transcription == "ipa" and bool((forms["segments"] != "").any())
    if segmented:
        forms["form"] = forms["segments"].map(sounds_only)
    else:
        forms = one_word_a_row(forms, transcription)
    borrowed = _table(dataset, "BorrowingTable", {"form": "targetFormReference"})["form"]
    forms["loan"] = forms["loan"].str.lower().isin(TRUE) | forms["id"].isin(borrowed)
    return Wordlist(lists, forms.drop(columns=["id", "segments"]), transcription, segmented)


def _table(dataset: Dataset, component: str, wanted: dict[str, str]) -> pd.DataFrame:
    if component not in dataset:
        return pd.DataFrame(columns=list(wanted), dtype=str)
    headers = []
    for names in wanted.values():
        columns = (dataset.get((component, name)) for name in names.split())
        headers.append(next((column.name for column in columns if column), None))
    rows = ([_text(row.get(header)) for header in headers] for row in dataset[component])
    return pd.DataFrame(rows, columns=list(wanted), dtype=str)


def _text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "" if value is None else str(value).strip()
