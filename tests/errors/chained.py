try:
    try:
        [][0]
    except IndexError as error:
        raise KeyError("key") from error
except KeyError:
    error = ValueError("last")
    error.add_note("A note.")
    raise error
