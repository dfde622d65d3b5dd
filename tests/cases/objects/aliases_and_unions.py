def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


show(lambda: (list[int], dict[str, list[int]], tuple[int, ...], tuple[()], type[int], [*tuple[int]]))
show(lambda: (list[int].__origin__, list[int].__args__, list[int].__name__, list[int]("ab"), list[int] == list[int]))
show(lambda: (int | None, None | str, int | int, (int | str) | (str | bytes), list[int] | None, type(int | str)))
show(lambda: ((int | str) == (str | int), hash(int | str) == hash(str | int), (int | None).__args__))
show(lambda: (isinstance(None, int | None), isinstance(1.0, int | str)))
show(lambda: isinstance([], list[int]))
show(lambda: int | 1)
show(lambda: None | None)
show(lambda: list[int][str])


class Numbers(list[int]):
    pass


show(lambda: (Numbers.__mro__, Numbers.__orig_bases__, Numbers[str]))
