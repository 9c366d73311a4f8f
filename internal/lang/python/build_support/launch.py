"""Runs a compiled program as __main__. Arguments: recursion depth, file, the program's own.
Before them may stand --serve, the text of serve.py, and the two arguments of its serve.
A server that programs share gets an empty second one. Each of its runs is then told its own, and its file.

Python is started without its site module, which takes longer than the rest of
start-up. What that module provides is supplied here, when first needed.
"""

import builtins
import marshal
import sys
from _frozen_importlib_external import PathFinder, SourceFileLoader, cache_from_source


class InstalledPackages:
    """The last finder asked: it brings in site-packages, once."""

    @classmethod
    def find_spec(cls, name: str, path: "list[str] | None" = None, target: object = None) -> object:
        sys.meta_path.remove(cls)
        sys.meta_path.append(PathFinder)  # keeps the list's length for the loop that is calling us
        import site

        site.main()
        return PathFinder.find_spec(name, path, target)


def allow_depth(depth: int) -> None:
    """A program may raise the recursion limit, but not lower it."""
    set_limit = sys.setrecursionlimit

    def setrecursionlimit(limit: int) -> None:
        set_limit(max(limit, depth))

    set_limit(depth)
    sys.setrecursionlimit = setrecursionlimit


def report(kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
    """Prints a traceback without the launcher's frames."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def load_package(name: str, folder: str) -> None:
    """Imports the program's own folder under a name, whatever the folder is called."""
    import os

    sys.modules[name] = package = type(sys)(name)
    package.__path__, package.__package__, package.__file__ = [folder], name, folder + "/__init__.py"
    if os.path.isfile(package.__file__):
        with open(package.__file__, "rb") as source:
            exec(compile(source.read(), package.__file__, "exec"), package.__dict__)


def main(standard_first: bool, whole_site: bool, prepares: bool, package: str) -> None:
    """The build ends this file with a call of main.

    standard_first: no file imports another, so a program saved as queue.py still gets the standard queue.
    whole_site: the program may use what only the site module sets up.
    prepares: it is a driver whose top level can run once, before the fork, and leaves the rest to its main.
    package: the package whose __main__.py the program is, as in python -m.
    """
    server, serving = {}, []
    if sys.argv[1] == "--serve":
        exec(sys.argv[2], server)
        serving, sys.argv[1:5] = sys.argv[3:5], []
    allow_depth(int(sys.argv[1]))
    del sys.argv[:2]
    file = sys.argv[0]
    builtins.exit = builtins.quit = sys.exit
    if whole_site:
        import site

        site.main()
    else:
        sys.meta_path.append(InstalledPackages)
    sys.excepthook = report

    def set_path() -> None:
        del sys.path[0]
        sys.path.insert(len(sys.path) if standard_first else 0, file.rpartition("/")[0])
        sys.path.append(__file__.rsplit("/", 2)[0])

    shared = server and not serving[1]
    if shared:
        set_path()
        server["serve"](*serving)
        server["adopt"](__file__.rsplit("/", 2)[0])
        file = sys.argv[0]

    program = type(sys)("__main__")
    program.__file__ = file
    program.__builtins__ = builtins
    if sys.version_info < (3, 14):  # later ones make them when asked, unless they are there
        program.__annotations__ = {}
    program.__cached__ = None
    program.__loader__ = SourceFileLoader("__main__", file)
    with open(cache_from_source(file, optimization=""), "rb") as compiled:
        code = marshal.loads(compiled.read()[16:])
    if prepares:  # while nothing of the student's can be imported
        exec(code, program.__dict__)
        code = program.main.__code__
    if not shared:
        set_path()
    if server and not shared:
        server["serve"](*serving)
    try:
        if package:
            program.__package__ = package
            load_package(package, file.rpartition("/")[0])
        sys.modules["_launch"], sys.modules["__main__"] = sys.modules["__main__"], program
        exec(code, program.__dict__)
    except SystemExit:
        if b"GRADER_TELL_ENDING" in sys.modules["posix"].environ:  # a traceback that came before was the program's own
            sys.modules["posix"].write(2, b"\ngrader: the program ended by itself\n")
        raise
    finally:
        if server:
            server["end"](sys.exc_info()[1])
