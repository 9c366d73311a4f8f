"""Finds the modules that the tests import among the student's files."""

import importlib.util
import os
import sys
import types
from typing import List, Optional

from grader_loading import Loader


class Modules:
    def __init__(self, root: str, files: List[str], modules: List[str]) -> None:
        self.root, self.files, self.modules = root, files, modules
        imported = {module.partition(".")[0] for module in modules}
        self.unclaimed = [file for file in files if file.partition("/")[0].partition(".")[0] not in imported]

    def link(self, name: str, target: str) -> None:
        if not os.path.lexists(name):
            os.symlink(os.path.join(self.root, target), name)

    def expose(self, loader: Loader, tests_folder: str) -> None:
        """Lets tests import the student's files, and find them in the working folder."""
        os.environ["PATH"] = os.path.dirname(sys.executable) + ":" + os.environ.get("PATH", "")
        given = set(os.listdir())
        for file in self.files:
            self.link(file.partition("/")[0], file.partition("/")[0])
        sys.path[:0] = [tests_folder, self.root]
        replaces_module = any(file.endswith(".py") and file.partition("/")[0] in given for file in self.files)
        sys.path.insert(0 if replaces_module else len(sys.path), os.getcwd())  # a given module wins over the student's copy
        self.find(self.modules)
        loader.install()
        import_module = importlib.import_module

        def import_by_name(name: str, package: Optional[str] = None) -> types.ModuleType:
            caller = loader.file(sys._getframe(1).f_code.co_filename)
            if not caller.startswith(("/", "<")) and caller not in loader.students:  # so it is the problem's
                self.find([name])
            return import_module(name, package)

        importlib.import_module = import_by_name

    def find(self, modules: List[str]) -> None:
        """A module or package that the tests lack may lie in a folder, or be the only file under another name."""
        unclaimed = self.unclaimed
        for name in dict.fromkeys(module.partition(".")[0] for module in modules):
            if not name or name in sys.modules or importlib.util.find_spec(name):
                continue
            above = [os.path.join(self.root, file.partition("/" + name + "/")[0]) for file in unclaimed if "/" + name + "/" in file]
            if above:
                sys.path.append(min(above, key=len))
                continue
            if name not in modules:  # it is a package, whose modules were handed in without their folder
                inner = [module.split(".")[1:] for module in modules if module.startswith(name + ".")]
                ends = ["/" + "/".join(parts[:n]) + end for parts in inner for n in range(len(parts), 0, -1) for end in (".py", "/__init__.py")]
                found = [("/" + file)[1:-len(end)] for end in ends for file in sorted(unclaimed, key=len) if ("/" + file).endswith(end)]
                for folder in found[:1]:
                    self.link(name, folder)
                if not found and len(self.files) == len(unclaimed) == len(inner) == 1:
                    os.makedirs(os.path.join(name, *inner[0][:-1]), exist_ok=True)
                    self.link(os.path.join(name, *inner[0]) + ".py", unclaimed.pop())
                importlib.invalidate_caches()
                continue
            named = [file for file in unclaimed if os.path.basename(file).lower() == name.lower() + ".py"]
            for file in sorted(named, key=len)[:1] or (unclaimed[:1] if len(self.files) == 1 else []):
                self.link(name + ".py", file)
                sys.path.append(os.path.dirname(os.path.join(self.root, file)))
                unclaimed.remove(file)
                importlib.invalidate_caches()
