"""From a data set of any form to the lists and words that are tested."""

from math import ceil
from pathlib import Path

import pandas as pd

from phonosem.downloads.cache import require
from phonosem.errors import UserError
from phonosem.sounds.typed import UNCLEAR, in_proper_signs, marks_stress
from phonosem.studies.universals.asjp import is_asjp, read_asjp
from phonosem.studies.universals.cldf import is_cldf, read_cldf
from phonosem.studies.universals.families import place_lists, read_glottolog
from phonosem.studies.universals.plain import read_tabular
from phonosem.studies.universals.resources import ASJP, GLOTTOLOG
from phonosem.studies.universals.transcriptions import NAMES, sounds_of
from phonosem.studies.universals.wordlist import MIN_FAMILIES, Wordlist
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally
from phonosem.tables.typed_text import read_bytes

MIN_CONCEPTS = 5
# Unless `min_concepts` is set, a list needs this share of the concepts of the median list.
COMPLETE = 0.7
# Past this share of forms with unknown signs, the transcription is taken to be another.
MOST_UNKNOWN = 0.1
NO_FORM = r"[-–—?Ø∅\s]*|XXX|N/?A"


def read_wordlist(
    *,
    path: Path | None,
    transcription: str | None,
    glottolog: Path | str | None,
    families: str,
    min_concepts: int | None,
) -> Outputs:
    tally = Tally("word lists")
    path = path or require(ASJP) / ASJP.files[0][0]
    data = _open(path, transcription, tally)
    words = _words(data, path, tally)
    lists = data.lists[data.lists["list"].isin(data.forms["list"])]
    undescribed = ~words["list"].isin(lists["list"])
    tally.add_all("of a language that the data does not describe", words["list"][undescribed])
    has_codes = (lists[["glottocode", "iso"]] != "").any(axis=None)
    has_families = (lists["family"] != "").any()
    wanted = has_codes and (families == "glottolog" or not has_families)
    if glottolog == "download" or (glottolog == "auto" and wanted):
        glottolog = require(GLOTTOLOG) / GLOTTOLOG.files[0][0]
    if not has_families and not (has_codes and isinstance(glottolog, Path)):
        raise UserError(
            f"{path}: no language has a family. Add a column family, or a column glottocode or "
            "iso by which Glottolog can supply it."
        )
    table = read_glottolog(glottolog) if isinstance(glottolog, Path) else None
    if families == "glottolog" and (table is None or not has_codes):
        raise UserError(f"{path}: `families: glottolog` needs Glottolog, and the languages' codes.")
    own = families == "own" or table is None or (families == "auto" and not data.dated_families)
    lists = place_lists(lists, table, own, tally)
    lists["classification"] = "own" if own and has_families else "glottolog"
    counts = words.groupby("list")["concept"].nunique()
    lists["n_concepts"] = counts.reindex(lists["list"], fill_value=0).to_numpy()
    least = min_concepts or max(ceil(COMPLETE * counts.median() - 1e-9), MIN_CONCEPTS)
    short = lists["n_concepts"] < least
    tally.add_all(f"lists with fewer than {least} concepts", lists["list"][short])
    lists = lists[~short].sort_values("list").assign(transcription=data.transcription)
    if (n_families := lists["family"].nunique()) < MIN_FAMILIES:
        lost = (f"{n:,} {why}" for why, n in tally.counts.items() if n and why.startswith("lists"))
        raise UserError(
            f"{path}: the lists are of {n_families} {'family' if n_families == 1 else 'families'}, "
            f"and telling a universal from descent takes at least {MIN_FAMILIES}"
            + "".join(f"; left out {each}" for each in lost)
            + "."
        )
    words = words[words["list"].isin(lists["list"])].sort_values(["list", "concept", "sounds"])
    return {"lists": lists, "words": words, "dropped": tally.table()}


def _open(path: Path, transcription: str | None, tally: Tally) -> Wordlist:
    if is_cldf(path):
        return read_cldf(path, transcription or "ipa")
    # ASJPcode is ASCII, and only the comments are in some Windows encoding.
    text = read_bytes(path).removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    if not is_asjp(text):
        return read_tabular(path, transcription or "ipa")
    if transcription == "ipa":
        raise UserError(f"{path}: this is ASJP's text format, so set `transcription: asjp`.")
    return read_asjp(text, tally)


def _words(data: Wordlist, path: Path, tally: Tally) -> pd.DataFrame:
    words = data.forms.rename(columns={"form": "word"}).reset_index(drop=True)
    blank = words["word"].str.fullmatch(NO_FORM)
    tally.add_all("entries with no form", words["concept"][blank])
    words = words[~blank]
    # ASJP marks a loan so.
    words = tally.keep(words, ~(words["loan"] | words["word"].str.startswith("%")), "loans")
    if words.empty:
        raise UserError(f"{path}: the data set has no forms{', but for loans' * any(~blank)}.")
    meant = _in_proper_signs(words) if data.transcription == "ipa" else words["word"]
    read = {word: sounds_of(word, data.transcription, data.segmented) for word in meant.unique()}
    words["sounds"] = meant.map(read)
    unknown, name = words["sounds"].isna(), NAMES[data.transcription]
    if unknown.mean() > MOST_UNKNOWN:
        examples = ", ".join(words["word"][unknown].unique()[:3])
        raise UserError(
            f"{path}: {unknown.mean():.0%} of the forms are not in {name}, such as {examples}. "
            "Set `transcription` to ipa or asjp; no other is read. In the IPA, write ʔ, ʼ or ˈ "
            "for an apostrophe, and ǀ or + for a bar."
        )
    unclear = unknown & (meant.str.count(f"[{UNCLEAR}]") > words["word"].str.count(f"[{UNCLEAR}]"))
    words = tally.keep(words, ~unclear, "with an apostrophe or a bar that could be several sounds")
    words = tally.keep(words, words["sounds"].notna(), f"with a sign that is not in {name}")
    repeated = words.duplicated(["list", "concept", "sounds"])
    words = tally.keep(words, ~repeated, "given twice for one concept")
    words["form"] = words["word"].str.replace(" ", "") if data.segmented else words["word"]
    return words[["list", "concept", "form", "sounds"]]


def _in_proper_signs(words: pd.DataFrame) -> pd.Series:
    """Return the words with the IPA's signs for those of a keyboard. Each list has its habits."""
    meant = words["word"].copy()
    typed = meant.str.contains("['’|!]")
    if typed.any():
        stressed = words["list"].map(words.groupby("list")["word"].agg(marks_stress))
        meant[typed] = list(map(in_proper_signs, meant[typed], stressed[typed]))
    return meant
