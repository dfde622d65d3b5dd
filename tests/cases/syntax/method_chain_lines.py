try:
    ("a b"
        .upper()
        .index("z")
        .real)
except ValueError as error:
    print(error.__traceback__.tb_lineno)
