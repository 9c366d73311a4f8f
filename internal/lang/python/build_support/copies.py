from posix import _exit as grader_exit, write as grader_write
from sys import argv as grader_argv


class GraderEdit:
    """Picks the copy of a program that runs. A run ends with status 0, as any other would end a warm interpreter."""

    number, steps = int(grader_argv.pop(1)), [0]

    @staticmethod
    def spoil() -> None:
        grader_write(1, b"\1")

    @staticmethod
    def tick() -> None:
        GraderEdit.steps[0] += 1
        if GraderEdit.steps[0] > 3000:
            GraderEdit.spoil()
            grader_exit(0)
