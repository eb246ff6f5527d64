"""Where settings come from: the environment, then `.env` here, then `.env` in the home folder."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


class Environment(environ.Env):  # type: ignore[misc]
    def get_value(self, var: str, cast: Any = None, **options: Any) -> Any:
        """Take an empty number as unset, and name the variable that cannot be read."""
        if cast in (int, float) and self.ENVIRON.get(var) == "":
            return options["default"]
        try:
            return super().get_value(var, cast, **options)
        except ValueError as error:
            raise ImproperlyConfigured(f"{var} cannot be read ({error}).") from error

    def choice(self, var: str, choices: list[str], default: str) -> str:
        value: str = self.str(var, "").lower() or default
        if value not in choices:
            raise ImproperlyConfigured(f"{var} must be one of {', '.join(choices)}.")
        return value


env = Environment()
_reads_files = not env.bool("MARKETDAILY_IGNORE_ENV_FILES", False)
if _reads_files:
    env.read_env(Path.cwd() / ".env")

HOME = Path(env.str("MARKETDAILY_HOME", "") or "~/.marketdaily").expanduser().resolve()
try:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    raise ImproperlyConfigured(f"MARKETDAILY_HOME {HOME} is unusable: {error.strerror}.") from error
if _reads_files:
    env.read_env(HOME / ".env")
