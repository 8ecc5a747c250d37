"""Runs the add-on's tests, or those whose names hold the arguments."""

import sys
import unittest
from pathlib import Path

import installed

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
result = unittest.TextTestRunner(buffer=True).run(loader.discover(str(Path(__file__).parent)))
installed.leave(0 if result.wasSuccessful() and result.testsRun else 1)
