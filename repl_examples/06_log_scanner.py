# Big files and a resumable log scanner
#
# A file is an iterator over its lines, so a generator can search one of any size in the memory of one line.
# First, a log to search.

import os
import tempfile

folder = tempfile.TemporaryDirectory()
path = os.path.join(folder.name, "server.log")
with open(path, "wb") as log:
    log.writelines(b"%s request %d\n" % (b"INFO" if n % 3000 else b"ERROR", n) for n in range(1, 10_001))

# With each error, the scanner gives the offset of the line after it.


def errors(path, offset=0):
    with open(path, "rb") as log:
        log.seek(offset)
        for line in log:
            if not line.endswith(b"\n"):
                return  # The server is still writing this line.
            offset += len(line)
            if line.startswith(b"ERROR"):
                yield offset, line.decode().rstrip()


# Between calls, the paused generator keeps the file open at the right place.

scanner = errors(path)
print(next(scanner))
bookmark, line = next(scanner)
print((bookmark, line))

# A generator does not outlive its process, but a number can be saved. Closing the scanner closes the file.

scanner.close()

# Notice that a new scanner goes on from the bookmark, without reading the first 6,000 lines again.

scanner = errors(path, bookmark)
for bookmark, line in scanner:
    print("after a restart:", line, "up to byte", bookmark)

# The same bookmark picks up whatever has been added since, and leaves the half-written line for next time.

with open(path, "ab") as log:
    log.write(b"ERROR disk full\nERROR out of mem")
print("later:", list(errors(path, bookmark)))
folder.cleanup()

# Try: write follow(path), which never ends. When errors() runs out, it sleeps and starts again at the bookmark.
