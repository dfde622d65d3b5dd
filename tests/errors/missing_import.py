itertools.count()
