import argparse
import contextlib
import os
import sys

os.environ["COLUMNS"] = "70"
parser = argparse.ArgumentParser("taxis", description="Simulate a fleet of taxis.")
parser.add_argument("city", help="where they drive")
parser.add_argument("stops", nargs="*", type=int)
parser.add_argument("-e", "--end-time", type=int, default="180", help="when to stop, by default %(default)s")
parser.add_argument("-v", "--verbose", action="count", default=0, help="say more, and more again for each repetition")
parser.add_argument("-q", action="store_true")
parser.add_argument("--colour", choices=["red", "green"], action="append")

for line in (
    "Oslo",
    "-vvq Oslo 1 -2 --end=5",
    "Oslo -e9 3 --colour red --colour green",
    "-- -Oslo",
    "",
    "Oslo x",
    "Oslo -e",
    "Oslo --colour blue",
    "Oslo --nope",
    "-h",
):
    try:
        with contextlib.redirect_stderr(sys.stdout):
            print(parser.parse_args(line.split()))
    except SystemExit as status:
        print("status", status)
