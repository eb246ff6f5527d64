"""Programs that some tests need: skipped with a reason elsewhere, and required in CI."""

import os
import shutil

import pytest


def program(name):
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")
