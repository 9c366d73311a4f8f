"""Finds the modules that the tests import among the student's files."""

import ast
import importlib.util
import os
import sys
import types
from typing import List, Optional, Set

from grader_loading import Loader


def nodes_of(file: str) -> List[ast.AST]:
    """Is empty for a file that is not Python."""
    try:
        with open(file, "rb") as source:
            return list(ast.walk(ast.parse(source.read())))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []


def imported_as(nodes: List[ast.AST], module: str) -> Set[str]:
    """Lists the names under which some code has a module."""
    aliases = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {alias.asname or alias.name.rpartition(".")[2] for alias in aliases if alias.name == module}


def imported_from(nodes: List[ast.AST], module: str) -> Set[str]:
    return {alias.name for node in nodes if isinstance(node, ast.ImportFrom) and node.module == module for alias in node.names}


def last_name(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def asked_of(nodes: List[ast.AST], module: str) -> Set[str]:
    """Lists the names that some code wants a module to have."""
    own = imported_as(nodes, module)
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute) and last_name(node.value) in own}
    return {name for name in read | imported_from(nodes, module) if name != "*" and not name.startswith("__")}


def defined_in(nodes: List[ast.AST]) -> Set[str]:
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {str(getattr(node, "asname", None) or getattr(node, "name", "")) for node in nodes}


def names_file(nodes: List[ast.AST], file: str) -> bool:
    """Reports whether some code runs, opens or imports a file by a string."""
    stem = os.path.splitext(os.path.basename(file))[0]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = {node: node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings}
    paths = {os.path.basename(word) for text in texts.values() for word in text.split()}
    imports = [node for node in nodes if isinstance(node, ast.Call) and last_name(node.func) in ("import_module", "__import__", "run_module")]
    modules = {text.rpartition(".")[2] for call in imports for node, text in texts.items() if node in call.args}
    return stem in modules or stem + ".py" in paths or stem + ".ipynb" in paths


class Modules:
    def __init__(self, root: str, files: List[str], modules: List[str]) -> None:
        self.root, self.files, self.modules = root, files, modules
        self.teachers: Set[str] = set()
        imported = {module.partition(".")[0] for module in modules}
        self.unclaimed = [file for file in files if file.partition("/")[0].partition(".")[0] not in imported]

    def link(self, name: str, target: str) -> None:
        if not os.path.lexists(name):
            os.symlink(os.path.join(self.root, target), name)

    def expose(self, loader: Loader, tests_folder: str) -> None:
        """Lets tests import the student's files, and find them in the working folder."""
        os.environ["PATH"] = os.path.dirname(sys.executable) + ":" + os.environ.get("PATH", "")
        given, self.teachers = set(os.listdir()), loader.teachers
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

    def only_file_is(self, module: str) -> bool:
        """Tells a misnamed file from a library that the machine lacks, whose import must fail for the grade to be held."""
        if len(self.files) != 1 or not self.unclaimed:
            return False
        work = nodes_of(os.path.join(self.root, self.files[0]))
        tests = [node for file in self.teachers for node in nodes_of(os.path.join(self.root, file))]
        if names_file(tests, self.files[0]) or imported_as(work, module) or imported_from(work, module):
            return False
        asked = asked_of(tests, module)
        return not asked or not work or bool(asked & defined_in(work))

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
                if not found and len(inner) == 1 and self.only_file_is(".".join([name, *inner[0]])):
                    os.makedirs(os.path.join(name, *inner[0][:-1]), exist_ok=True)
                    self.link(os.path.join(name, *inner[0]) + ".py", unclaimed.pop())
                importlib.invalidate_caches()
                continue
            named = [file for file in unclaimed if os.path.basename(file).lower() == name.lower() + ".py"]
            for file in sorted(named, key=len)[:1] or (unclaimed[:1] if self.only_file_is(name) else []):
                self.link(name + ".py", file)
                sys.path.append(os.path.dirname(os.path.join(self.root, file)))
                unclaimed.remove(file)
                importlib.invalidate_caches()
