"""Where settings come from: the environment, then `.env` here, then `.env` in the home folder."""

from pathlib import Path

import environ

env = environ.Env()
env.read_env(Path.cwd() / ".env")

HOME = Path(env.str("MARKETDAILY_HOME", "~/.marketdaily")).expanduser().resolve()
env.read_env(HOME / ".env")
