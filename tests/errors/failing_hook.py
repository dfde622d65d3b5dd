import sys

sys.excepthook = lambda *report: 1 / 0
raise KeyError("original")
