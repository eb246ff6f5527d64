"""Where settings come from: the environment, then `.env` here, then `.env` in the home folder."""

from pathlib import Path

import environ

env = environ.Env()
_reads_files = not env.bool("MARKETDAILY_IGNORE_ENV_FILES", False)
if _reads_files:
    env.read_env(Path.cwd() / ".env")

HOME = Path(env.str("MARKETDAILY_HOME", "~/.marketdaily")).expanduser().resolve()
if _reads_files:
    env.read_env(HOME / ".env")
