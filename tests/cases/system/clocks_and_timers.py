import time
import timeit

before = time.perf_counter()
time.sleep(0.01)
print(time.perf_counter() - before >= 0.01, time.process_time() > 0, type(time.monotonic_ns()))
for seconds in (-1, "1", float("nan")):
    try:
        time.sleep(seconds)
    except (ValueError, TypeError) as error:
        print(error)

moment = time.gmtime(1_700_000_000.9)
print(moment, moment.tm_gmtoff, time.asctime(moment), time.strftime("%Y年%m月%d日 %X %x %j %p %%", moment), sep="\n")
print(time.strptime("10/Oct/2000:13:55:36", "%d/%b/%Y:%H:%M:%S")[:], time.mktime(time.localtime(86400)))

calls = []
print(timeit.timeit(lambda: calls.append(1), number=3) > 0, len(timeit.repeat("x + 1", "x = 1", repeat=2, number=5)))
timeit.timeit("for n in (2, 3):\n    calls.append(n)", "from __main__ import calls", number=1)
timeit.Timer("calls.append(4)", globals=globals()).timeit(1)
print(calls)
