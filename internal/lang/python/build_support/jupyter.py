"""What Jupyter gives a notebook's code. It is added to the launcher of a program that has a notebook."""

import builtins
import sys


class Screen:
    """Stands for all that shows something in a browser. It takes any use, and does nothing."""

    def __call__(self, *_: object, **__: object) -> "Screen":
        return self

    def __getattr__(self, name: str) -> "Screen":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:  # so a library that asks for the running IPython finds none
        return False


class Cell:
    """Surrounds each cell, so that an exception ends only that one."""

    failures: "list[BaseException]" = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: "BaseException | None", _trace: object) -> bool:
        if not isinstance(error, Exception) or isinstance(error, MemoryError):
            return False
        self.failures.append(error)
        sys.__excepthook__(type(error), error, error.__traceback__)
        return True


vars(builtins).update(display=Screen(), get_ipython=Screen(), __cell__=Cell())
