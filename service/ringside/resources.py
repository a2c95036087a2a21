"""Where the front end and the migrations are: inside the package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parent.parent

FRONTEND = _ROOT / "frontend"
MIGRATIONS = _ROOT / "migrations"
