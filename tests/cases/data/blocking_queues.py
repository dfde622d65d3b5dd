import queue

for kind in (queue.Queue, queue.LifoQueue, queue.PriorityQueue):
    q = kind(3)
    try:
        for item in (2, 3, 1, 4):
            q.put(item, timeout=0.001)
    except queue.Full:
        print(q.full(), q.qsize(), q.queue, [q.get() for _ in range(3)], q.unfinished_tasks)
for q in (queue.Queue(), queue.SimpleQueue()):
    try:
        q.get_nowait()
    except queue.Empty as error:
        print(repr(error), q.empty())
