def evaluate(tree, env):
    match tree:
        case int() | float():
            return tree
        case str(name):
            return env[name]
        case ("+", left, right):
            return evaluate(left, env) + evaluate(right, env)
        case ("*", left, right):
            return evaluate(left, env) * evaluate(right, env)
        case ("if", test, then, otherwise):
            return evaluate(then if evaluate(test, env) else otherwise, env)


program = ("if", "x", ("+", ("*", "x", 3), ("*", "y", "y")), ("+", 1, 2))
print(sum(evaluate(program, {"x": n % 3, "y": n}) for n in range(150_000)))
