"""Compiles the named files and the launcher. Exits with 1 on a syntax error."""

import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source
from posix import mkdir


def save(source: str, target: str) -> None:
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec", dont_inherit=True)
    with open(target, "wb") as file:
        # The flag 1 tells the importer not to compare the file with its source.
        file.write(MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code))


def main() -> int:
    support = sys.argv[0].rpartition("/")[0]
    save(support + "/launch.py", support + "/launch.pyc")
    status = 0
    for source in sys.argv[1:]:
        target = cache_from_source(source, optimization="")
        try:
            mkdir(target.rpartition("/")[0])
        except FileExistsError:
            pass
        try:
            save(source, target)
        except SyntaxError as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            status = 1
        except (ValueError, RecursionError, MemoryError) as error:
            print(f"{source}: {type(error).__name__}: {error}", file=sys.stderr)
            status = 1
    return status


sys.exit(main())
