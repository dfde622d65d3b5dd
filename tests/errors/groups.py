def caught(error):
    try:
        raise error from OSError("cause")
    except Exception as error:
        return error


wide = ExceptionGroup("wide", [KeyError(n) for n in range(17)])
raise ExceptionGroup("outer", [caught(ValueError("first")), caught(wide)])
