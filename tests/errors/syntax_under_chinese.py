def 问候():
    yield "你好"，"世界"
