import unittest

from stack import Stack


class Secret(unittest.TestCase):
    def test_pop_when_empty(self) -> None:
        with self.assertRaises(IndexError):
            Stack().pop()

    def test_stacks_are_apart(self) -> None:
        Stack().push(1)
        self.assertEqual(len(Stack()), 0)

    def test_many_items(self) -> None:
        stack = Stack()
        for item in range(1000):
            stack.push(item)
        self.assertEqual([stack.pop() for _ in range(1000)], list(range(999, -1, -1)))
