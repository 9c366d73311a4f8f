import unittest

from stack import Stack


class Samples(unittest.TestCase):
    def test_starts_empty(self) -> None:
        self.assertEqual(len(Stack()), 0)

    def test_last_in_first_out(self) -> None:
        stack = Stack()
        stack.push(1)
        stack.push(2)
        self.assertEqual(stack.pop(), 2, "after push(1) and push(2)")
