"""Forks the launcher for each case, as a sandbox.Server. No code of the program runs before the fork.

The launcher gets this text as an argument, so a program that takes a new process pays nothing for it.
Run by itself, it forks the syntax check for each build.
"""

import gc
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

REQUESTS, ANSWERS, RULESET = 20, 21, 22
PR_SET_PDEATHSIG, SIGKILL, LANDLOCK_RESTRICT_SELF, EVERY_CHILD = 1, 9, 446, 0x40000000
STREAMS = sys.stdout, sys.stderr
ASKED: "set[str]" = set()  # the modules that were looked for before the fork


class Shadows:
    """The first finder asked. It gives up when a file of the program's could take a module's place."""

    def __init__(self, own: "list[str]") -> None:
        self.own = own

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        ASKED.add(name)
        if name in self.own:
            posix._exit(1)


def holdings() -> object:
    """What a child would lack or share with the others: threads, open files and memory that is not copied."""
    with open("/proc/self/maps", "rb") as file:
        maps = file.read()
    return posix.listdir("/proc/self/task"), posix.listdir("/proc/self/fd"), maps.count(b" rw-s ") + maps.count(b" rwxs ")


def prepare(modules: "list[str]", own: "list[str]") -> "Callable[[], bool]":
    """Imports what the program will, and returns the function that shuts a child off from its parent."""
    if sys.implementation.name != "cpython":
        posix._exit(1)
    shadows = Shadows(own)
    sys.meta_path.insert(0, shadows)
    native: Any = __import__("_ctypes")
    del sys.modules["_ctypes"]
    before = holdings()
    for name in modules:
        parent, _, last = name.rpartition(".")
        __import__(parent or name, fromlist=[last] if parent else [])  # the last part need not be a module
    sys.meta_path.remove(shadows)
    for stream in STREAMS:  # the sandbox gives up on a server that has printed
        stream.flush()
    if holdings() != before or has_children():
        posix._exit(1)
    call, libc = native.call_function, native.dlopen(None)
    prctl, syscall = native.dlsym(libc, "prctl"), native.dlsym(libc, "syscall")
    try:
        posix.fstat(RULESET)
    except OSError:  # no isolation
        return lambda: not call(prctl, (PR_SET_PDEATHSIG, SIGKILL))
    return lambda: not call(prctl, (PR_SET_PDEATHSIG, SIGKILL)) and not call(syscall, (LANDLOCK_RESTRICT_SELF, RULESET, 0))


def rehearse() -> None:
    """Fills the interpreter's caches for what most children do, so that each need not copy pages to fill its own."""
    io: Any = sys.modules["_io"]
    streams = sys.stdin, sys.stdout
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"1 2\n" * 9)), "utf-8")
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.BytesIO()), "utf-8")
    for _ in range(9):
        print(*map(int, input().split()))
    sys.stdin, sys.stdout = streams
    for _ in range(9):
        has_more_to_do()


def serve(modules: str, own: str) -> None:
    """Returns in each child. The parent reads one byte of a request, so it learns nothing of a case."""
    shut_in = prepare(modules.split(), own.split("/"))
    gc.freeze()  # a child's collections then copy none of the parent's pages
    rehearse()
    posix.write(ANSWERS, b"0\n")
    while posix.read(REQUESTS, 1):
        child = posix.fork()
        if child == 0:
            break
        _, status, used = posix.wait4(child, 0)
        if has_children():
            posix._exit(1)
        posix.write(ANSWERS, b"0 %d %d %d\n" % ((used[0] + used[1]) * 1e6, used[2], status))
    else:
        posix._exit(0)
    words = posix.read(REQUESTS, 4096)[4:]
    if not shut_in():
        posix._exit(1)
    posix.closerange(REQUESTS, RULESET + 1)
    if words:
        sys.argv += words.decode(sys.getfilesystemencoding(), "surrogateescape").split("\0")[:-1]
    if "numpy.random" in sys.modules:  # Python's own random does this by itself
        sys.modules["numpy.random"].seed()


def adopt(root: str) -> None:
    """Makes a child of a shared server the process of the program that has since been put in the root folder."""
    own, sys.argv[:2] = sys.argv[1], []
    if not ASKED.isdisjoint(own.split("/")):
        posix._exit(1)
    for folder in [folder for folder in sys.path_importer_cache if folder.startswith(root)]:
        del sys.path_importer_cache[folder]


def has_children() -> bool:
    try:
        posix.waitpid(-1, posix.WNOHANG | EVERY_CHILD)
    except ChildProcessError:
        return False
    return True


def acts_when_freed(thing: "Any") -> bool:
    """Whether the finaliser of something that has one could be noticed."""
    kind = type(thing)
    if kind.__module__ == "_io":
        return kind.__name__ not in ("StringIO", "BytesIO") and not thing.closed and thing.writable()
    return kind.__name__ != "generator" or thing.gi_frame is not None and thing.gi_code.co_name != "<genexpr>"


def has_more_to_do() -> bool:
    """Whether Python's own way out would run more of the program. What that does depends on when memory was collected."""
    if sys.stdout not in STREAMS or sys.stderr not in STREAMS or sys.modules["_thread"]._count():
        return True
    made = gc.get_objects()  # since the fork
    final = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return bool(final) and any(acts_when_freed(thing) for thing in made if type(thing) in final)


def end(error: "BaseException | None") -> None:
    """Ends a child without taking the interpreter apart, which costs more than most cases. Status 1 asks for a new process."""
    try:
        code = error.code if isinstance(error, SystemExit) else error
        ends_well = (code is None or type(code) is int and code == 0) and not sys.modules["_thread"]._count()
        if ends_well and "atexit" in sys.modules:
            sys.modules["atexit"]._run_exitfuncs()
        if ends_well and not has_more_to_do():
            for stream in STREAMS:
                if not stream.closed:
                    stream.flush()
            posix._exit(0)
    finally:
        posix._exit(1)


def check(script: str) -> None:
    """Runs check.py on each request's arguments. If it passes, prints the size, name and bytes of each file that it made."""
    cache_from_source = sys.modules["_frozen_importlib_external"].cache_from_source
    code = compile(script, "check.py", "exec")
    serve("", "")
    del sys.argv[:2]
    try:
        exec(code, {})
    except SystemExit as leaving:
        made = [cache_from_source(source, optimization="") for source in sys.argv[1:]] + [sys.argv[0].rpartition("/")[0] + "/launch.pyc"]
        for name in [] if leaving.code else made:
            with open(name, "rb") as file:
                data = file.read()
            sys.stdout.buffer.write(b"%d %s\0%s" % (len(data), name.encode(errors="surrogateescape"), data))
    end(None)


if __name__ == "__main__":
    check(sys.argv[1])
