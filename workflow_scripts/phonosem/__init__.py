"""phonosem: do words that sound alike mean alike?"""

from pathlib import Path

__version__ = "0.4.0"

# A wheel has the workflow inside the package; a checkout has it at the top.
_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "pipeline" / "Snakefile"
SNAKEFILE = str(_IN_WHEEL if _IN_WHEEL.is_file() else _PACKAGE.parents[1] / "Snakefile")
