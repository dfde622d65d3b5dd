# Ten million connections
#
# A server must remember where it is in each conversation. A thread does that with a stack of its own, for
# which megabytes are set aside. A generator does it with one small frame.

import sys
import tracemalloc


def connection():
    name = yield "Who is there?"
    messages = 0
    while (yield f"{name} has sent {messages}") != "bye":
        messages += 1


# Open many, and leave each paused at its first question. Give a number on the command line to open more.

count = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
tracemalloc.start()
connections = [connection() for _ in range(count)]
for waiting in connections:
    next(waiting)
each = tracemalloc.get_traced_memory()[0] / count
tracemalloc.stop()

# Notice how little each one costs. At this size, ten million fit in a laptop's memory.

print(f"{count:,} connections are open")
print("each takes under 400 bytes:", each < 400)

# Notice too that a waiting connection takes no time. Only the one with a message is resumed, and it carries on
# where its own conversation stopped.

for number, message in [(0, "Ada"), (-1, "Lin"), (0, "hello"), (0, "anyone?"), (-1, "ni hao")]:
    print(connections[number].send(message))

# A real server adds sockets, which cost the operating system more than this, and asks it which have data.
#
# Try: print each. Then run `pykont repl_examples/17_ten_million.py 10000000` and watch its memory, if you have
# 2 GB to spare.
