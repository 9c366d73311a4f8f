"""Imports pytest, and all that it would import later. Nothing of the student's may be importable yet."""

import contextlib
import gc
import importlib.util
import site
import sys
from typing import Any

DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
LEFT_OUT = ("cacheprovider", "stepwise", "faulthandler", "doctest", "junitxml", "pastebin")

sys.meta_path[:] = [finder for finder in sys.meta_path if getattr(finder, "__name__", "") != "InstalledPackages"]
site.main()
if not importlib.util.find_spec("pytest"):
    sys.path.append(DEBIAN_PACKAGES)

pytest: Any = None
gc.disable()  # importing makes many objects, and little garbage
with contextlib.suppress(ImportError):
    pytest = importlib.import_module("pytest")
    importlib.import_module("pdb")  # pytest imports it when a student's cmd.py or code.py would be found
    for plugin in getattr(sys.modules["_pytest.config"], "default_plugins", ()):
        if plugin not in LEFT_OUT:
            importlib.import_module("_pytest." + plugin)
gc.freeze()
gc.enable()
