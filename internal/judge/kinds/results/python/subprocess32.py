"""Stands in for Python 2's copy of subprocess, which many autograders still import."""

import subprocess
import sys

sys.modules[__name__] = subprocess
