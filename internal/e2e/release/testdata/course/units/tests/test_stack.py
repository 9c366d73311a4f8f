import unittest

from gradescope_utils.autograder_utils.decorators import visibility, weight
from stack import Stack


class Stacks(unittest.TestCase):
    @weight(1)
    def test_one(self):
        s = Stack()
        s.push(1)
        self.assertEqual(s.pop(), 1)

    @weight(3)
    @visibility("hidden")
    def test_order(self):
        s = Stack()
        s.push(1)
        s.push(2)
        self.assertEqual(s.pop(), 2)
