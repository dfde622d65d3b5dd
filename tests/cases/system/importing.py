import importlib
import pathlib
import sys
import tempfile

FILES = {
    "shop/__init__.py": "print('shop', __name__, __package__)\nfrom .stock import count\n__all__ = ['count', 'till']",
    "shop/stock.py": "count = 3",
    "shop/till.py": "from . import stock\nfrom .deep.well import water",
    "shop/deep/well.py": "from ..stock import count as water",
    "shop/far.py": "from ... import nothing",
    "hen.py": "from egg import lay\ndef hatch(): pass",
    "egg.py": "from hen import hatch\ndef lay(): pass",
    "broken.py": "1 / 0",
    "dynamic.py": "_hidden = shown = 1\ndef __getattr__(name):\n    if name == 'x':\n        return 'made'\n    raise AttributeError(name)",
}

with tempfile.TemporaryDirectory() as folder:
    for name, source in FILES.items():
        path = pathlib.Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    sys.path.insert(0, folder)

    from shop import *
    import shop.deep.well as well
    from dynamic import *
    from dynamic import x

    print(count, till.water, well.__name__, shown, x, "_hidden" in globals())
    print(sorted(name for name in sys.modules if name.startswith("shop")))
    print(importlib.import_module(".stock", "shop") is till.stock, __import__("shop.stock").__name__)
    importlib.reload(sys.modules["shop"])
    print(repr(well).replace(folder, ""), sys)

    for statement in (
        "import nowhere", "import shop.nowhere", "import shop.stock.more", "from shop.stock import price",
        "import shop.far", "from . import x", "import hen", "import broken", "till.price",
    ):
        try:
            exec(statement)
        except Exception as error:
            print(type(error).__name__, str(error).replace(folder, "").split(" (")[0][:38], getattr(error, "name", ""))
    print("broken" in sys.modules, "hen" in sys.modules)
