class Name(str):
    def __new__(cls, text, language="en"):
        self = super().__new__(cls, text.strip())
        self.language = language
        return self

    def __str__(self):
        return f"<{super().__str__()}>"


name = Name(" 小明 ", "zh")
print(name, repr(name), name.language, f"{name}", f"{name:>4}", "%s" % name, ",".join([name, name]))
print(type(name.upper()), type(name[:]), type(name + ""), name == "小明", {name: 1}["小明"])


class Packet(bytes):
    pass


class Buffer(bytearray):
    pass


class Header:
    def __bytes__(self):
        return b"HDR"


print(type(Packet.fromhex("01 ff")), Packet(b"ab")[0], Buffer(b"ab"), bytes(Header()), b"%s!" % Header())
