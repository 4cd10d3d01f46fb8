"""Programs that some tests need and a machine may lack."""

import os
import shutil

import pytest


def require(*names, package, path=None):
    """The path of the first of these programs. Without one the test skips, or in CI fails."""
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return missing(f"{names[0]} is not installed. On Debian: sudo apt-get install {package}")


def missing(message):
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)
