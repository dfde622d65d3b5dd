import inspect
from collections import namedtuple

print(inspect.signature(namedtuple("Result", "count average", defaults=[0.0])))
