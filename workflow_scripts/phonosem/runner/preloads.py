"""What the process that forks the jobs loads for them, so that each need not take seconds to."""

import sys
from importlib import import_module
from typing import Any

from phonosem.downloads.cache import is_ready
from phonosem.downloads.catalogue import RESOURCES


def preload(job: dict[str, Any]) -> None:
    """The step's module, and what several steps would otherwise read once they have begun."""
    import_module(f"phonosem.{job['function'].split(':')[0]}")
    if "numba" in job["libraries"] and "numba" in sys.modules:
        import_module("numba.core.registry").cpu_target.target_context.refresh()
    given = job["settings"] | job["files"]
    if given.get("language") != "en":
        return
    if given.get("pronunciations", "") is None:
        import_module("phonosem.sounds.pronunciations").cmu_forms()
    # A download is left to the job, which can show its progress.
    if given.get("wordnet", "") is None and is_ready(RESOURCES["nltk_data"]):
        import_module("phonosem.lexicon.wordnet").open_wordnet(None)
