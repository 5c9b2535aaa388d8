"""The job's side of the adapter: call one step, write its outputs whole, and keep its log.

Inputs and settings are passed by name. An input whose parameter is a DataFrame is read for it;
one whose name starts with _ only orders the jobs. The output `scratch` is passed as a path; the
others are taken from what the step returns.
"""

import inspect
import json
import logging
import os
import resource
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from phonosem import __version__
from phonosem.errors import UserError
from phonosem.runner import folders
from phonosem.runner.closing import DONE, ERROR, explain
from phonosem.runner.code_hash import installed_version
from phonosem.runner.fingerprints import fingerprint, forget_files
from phonosem.runner.locks import alone
from phonosem.runner.stamps import Receipt, checksums_of, receipt_of, state_of, write_receipt
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.parquet import (
    Handout,
    Outputs,
    Tabular,
    read_provenance,
    read_table,
    write_table,
)

log = logging.getLogger("phonosem")


def main(stamp: str, digest: str, files: str, log_path: str, threads: str) -> int:
    started, where = time.monotonic(), ""
    # On a full disk the log cannot be written either, and logging would print a traceback.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    # It would log every glyph of every figure.
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    pa.set_cpu_count(int(threads))
    try:
        logging.basicConfig(filename=log_path, filemode="w", level=logging.INFO, encoding="utf-8")
        job = json.loads(Path(stamp).read_bytes()) | json.loads(files) | {"stamp": stamp}
        where = f" ({', '.join(job['names'])})" if job["names"] else ""
        log.info("%s %s", job["function"], json.dumps(job["settings"] | job["files"]))
        if job["digest"] != digest:
            raise UserError("the config, an input or the code changed during the run. Run again.")
        with alone(Path(stamp).with_suffix(".lock")):
            run(job, int(threads))
    except Exception as error:
        cause = explain(error)
        if cause is None:
            log.error(traceback.format_exc())
            cause = f"a fault in phonosem, {error!r:.200}. Please report it with {log_path}"
        line = f"{ERROR}{where}: {cause}"
        print(line, file=sys.stderr)
        log.error(line)
        return 1
    seconds, busy = time.monotonic() - started, sum(os.times()[:4])
    log.info("%s %.1f s, peak memory %d MB, CPU %.1f s", DONE, seconds, peak_megabytes(), busy)
    return 0


def run(job: dict[str, Any], threads: int) -> None:
    """Call the job's step, write what it returns, and leave a receipt."""
    stamp, root = Path(job["stamp"]), Path(job["root"])
    receipt_of(stamp).unlink(missing_ok=True)
    # A file that a rule made in this run has changed since the stamp was written.
    made = {key: fingerprint(Path(job["files"][key]), root) for key in job["made"]}
    fingerprints = job["fingerprints"] | made
    checksums = checksums_of(chain(*job["inputs"].values()), root)

    module, name = job["function"].split(":")
    function = getattr(import_module(f"phonosem.{module}"), name)
    products = function(**_arguments(function, job, threads))
    outputs = {key: path for key, path in job["outputs"].items() if key != "scratch"}
    if products.keys() != outputs.keys():
        raise TypeError(f"{job['function']} gave {list(products)}, not {list(outputs)}")
    _publish(products, job, fingerprints)

    checksums |= checksums_of(outputs.values(), root)
    write_receipt(stamp, Receipt(state_of(job["digest"], fingerprints), job["inputs"], checksums))


def _arguments(function: Callable[..., Outputs], job: dict[str, Any], threads: int) -> dict:
    """The job's settings, files and inputs, as the step takes them."""
    parameters = inspect.signature(function).parameters
    arguments = job["settings"] | job["unstamped"]
    arguments |= {key: Path(path) for key, path in job["files"].items()}
    for key, given in job["declared"].items():
        arguments[key] = DeclaredTable(job["files"][key], **given)
    for key, paths in job["inputs"].items():
        if key in parameters:
            arguments[key] = _load(paths, parameters[key].annotation)
        elif not key.startswith("_"):
            raise TypeError(f"{job['function']} takes no input {key}")
    if "scratch" in job["outputs"]:
        arguments["scratch"] = Path(job["outputs"]["scratch"])
    if "threads" in parameters:
        arguments["threads"] = threads
    return {key: value for key, value in arguments.items() if not key.startswith("_")}


def _publish(products: Outputs, job: dict[str, Any], fingerprints: dict[str, str]) -> None:
    """Write each file under another name, and put all in place once the last is whole."""
    provenance = _provenance(job, fingerprints)
    partials: dict[Path, Path] = {}
    contents: dict[Path, Mapping[str, bytes]] = {}
    try:
        for key, product in products.items():
            path = Path(job["outputs"][key])
            made = product() if callable(product) else product
            if isinstance(made, Mapping):
                contents[path] = made
            else:
                partials[path] = path.with_name(f".{path.name}.partial")
                _write(partials[path], made, provenance)
        _refuse_changed_files(job, fingerprints)
        named = set(map(Path, job["named"]))
        for folder, files in contents.items():
            folders.write(folder, files, handout=isinstance(files, Handout), named=named)
        for path, partial in partials.items():
            partial.replace(path)
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)


def _refuse_changed_files(job: dict[str, Any], fingerprints: dict[str, str]) -> None:
    """The receipt would vouch for results that were made from other content."""
    forget_files()
    for key, path in job["files"].items():
        if fingerprint(Path(path), Path(job["root"])) != fingerprints[key]:
            raise UserError(f"{path} changed during the run. Run again.")


def _load(paths: list[str], annotation: Any) -> Any:
    wants_table = annotation in (pd.DataFrame, list[pd.DataFrame], pd.DataFrame | None)
    loaded = [read_table(path) if wants_table else path for path in map(Path, paths)]
    return loaded if annotation in (list[Path], list[pd.DataFrame]) else next(iter(loaded), None)


def _provenance(job: dict[str, Any], fingerprints: dict[str, str]) -> dict[str, Any]:
    """This step's settings, and everything that the steps before it recorded."""
    declared = {key: {"path": job["files"][key]} | given for key, given in job["declared"].items()}
    given = job["settings"] | job["files"] | declared
    settings = {key.lstrip("_"): value for key, value in given.items()}
    checksums = {path: fingerprints[key] for key, path in job["files"].items()}
    checksums |= settings.pop("checksums", {})
    steps: dict[str, Any] = {}
    tables: dict[str, str] = {}
    # Under conda, the job's versions are not those that Snakemake saw.
    libraries = {name: installed_version(name) for name in job["libraries"]}
    for path in map(Path, chain(*job["inputs"].values())):
        if path.suffix == ".parquet":
            earlier = read_provenance(path)
            checksums |= earlier["checksums"]
            steps |= earlier["steps"]
            tables |= earlier["tables"]
            libraries = earlier["libraries"] | libraries
    step = "/".join([*job["names"], job["function"]])
    steps[step] = settings
    for path in map(Path, job["outputs"].values()):
        tables[path.relative_to(job["root"]).with_suffix("").as_posix()] = step
    seeds = [each["seed"] for each in steps.values() if "seed" in each]
    return {
        "version": __version__,
        "step": job["function"],
        "settings": settings,
        "seed": seeds[-1] if seeds else None,
        "checksums": checksums,
        "steps": steps,
        # The step that wrote each table, by its place below results/.
        "tables": tables,
        "libraries": libraries,
        "caution": job["caution"],
    }


def _write(path: Path, product: Tabular | str, provenance: dict[str, Any]) -> None:
    if isinstance(product, str):
        path.write_text(product, encoding="utf-8")
        return
    if provenance["caution"] and isinstance(product, pd.DataFrame):
        product = product.assign(caution=provenance["caution"])
    write_table(path, product, provenance)


def peak_megabytes(of: int = resource.RUSAGE_SELF) -> int:
    """macOS counts in bytes, and Linux in kilobytes."""
    return resource.getrusage(of).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
