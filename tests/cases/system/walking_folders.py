import fnmatch
import glob
import os
import shutil
import tempfile
from pathlib import Path, PurePath

start = os.getcwd()
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.makedirs("logs/old/empty")
    for name in ("logs/a.log", "logs/b.txt", "logs/.c.log", "logs/old/d.log"):
        Path(name).write_text(name)
    for top, folders, files in os.walk("logs"):
        print(top, folders, sorted(files))
    print([top for top, _, _ in os.walk("logs", topdown=False)], list(os.walk("nowhere")))
    with os.scandir("logs") as entries:
        print(sorted((entry.name, entry.is_dir(), entry.is_file() and entry.stat().st_size) for entry in entries))
    for pattern in ("*/*.log", "**/*.log", "logs/**", "logs/*/", "logs/[!a].???", "logs/.*", "none/*"):
        print(pattern, sorted(glob.glob(pattern, recursive=True)))
    print(sorted(Path("logs").rglob("*.log")), sorted(Path().glob("*/old")), sorted(Path("logs/old").iterdir()))
    shutil.copytree("logs", "copy", ignore=shutil.ignore_patterns("*.log"))
    print(shutil.move(shutil.copy("logs/a.log", "copy"), "moved"), sorted(os.listdir("copy")))
    shutil.rmtree("logs")
    print(sorted(os.listdir()), Path("moved").read_bytes(), Path("moved").resolve() == Path.cwd() / "moved")
    os.chdir(start)
print(os.path.exists(folder))

path = PurePath("/data//2024/./report.tar.gz")
print(repr(path), path.parts, path.stem, path.suffixes, list(path.parents), path.with_suffix(".zip"))
print(path.relative_to("/data"), path.match("*.gz"), path.full_match("/**/r*"), "x" / Path("y"), isinstance(path, os.PathLike))
print(fnmatch.filter(["a1", "b]", "c-", "["], "[a-b][]0-9]"), fnmatch.fnmatch("[", "["), fnmatch.translate("*.p?"))
