"""Compiles the named files and the launcher. Exits with 1 on a syntax error."""

import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source
from posix import mkdir

CELL = b"#%% code cell "


def by_cell(source: str, text: bytes) -> object:
    """Reads a notebook's program so that a cell that fails costs only itself. One that does not compile is rewritten to raise that."""
    import _ast

    cells = [CELL + cell for cell in (b"\n" + text).split(b"\n" + CELL)[1:]]
    body, errors, line = [], [], 0
    for i, cell in enumerate(cells):
        try:
            compile(b"\n" * line + cell + b"\n", source, "exec", dont_inherit=True)
        except SyntaxError as error:
            mark, *lines = cell.decode(errors="replace").split("\n")
            at = min(max((error.lineno or 0) - line - 2, 0), len(lines) - 1)
            errors.append(error.with_traceback(None))
            error.text = lines[at]
            lines = [""] * len(lines)
            lines[at] = f"raise SyntaxError({error.msg + ': ' + error.text.strip()!r})"
            cells[i] = "\n".join([mark, *lines]).encode()
        statements = compile(b"\n" * line + cells[i] + b"\n", source, "exec", _ast.PyCF_ONLY_AST, True).body
        guard = compile(b"\n" * line + b"with __cell__: pass", source, "exec", _ast.PyCF_ONLY_AST, True).body[0]
        futures = [each for each in statements if getattr(each, "module", "") == "__future__"]
        for each in futures:  # they must come first
            each.lineno = 1
        guard.body = [each for each in statements if each not in futures] or guard.body
        body, line = [*futures, *body, guard], line + cell.count(b"\n") + 1
    if len(errors) == len(cells):
        raise errors[0]
    for error in errors:
        sys.excepthook(type(error), error, None)
    if errors:  # the drivers read it too
        with open(source, "wb") as file:
            file.write(b"\n".join(cells))
    return _ast.Module(body, [])


def save(source: str, target: str) -> None:
    with open(source, "rb") as file:
        text = file.read()
    code = compile(by_cell(source, text) if text.startswith(CELL) else text, source, "exec", dont_inherit=True)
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
