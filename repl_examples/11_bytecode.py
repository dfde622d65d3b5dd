# Bytecode and f_lasti
#
# A frame-based interpreter, such as CPython or `pykont --engine frames`, compiles a function to a list of
# instructions. They differ between interpreters and versions, but the idea is the same.

import dis


def two_steps():
    reply = yield "first"
    yield reply


dis.dis(two_steps)

# The frame's position is then just a number, f_lasti: the offset of the last instruction that ran.

names = {instruction.offset: instruction.opname for instruction in dis.get_instructions(two_steps)}
g = two_steps()
print("not started:", g.gi_frame.f_lasti)

# Notice that a paused generator is always at a YIELD_VALUE.

print(next(g), g.gi_frame.f_lasti, names[g.gi_frame.f_lasti])

# Resuming pushes the sent value and goes on with the following instruction, which stores it in reply.

print(g.send("second"), g.gi_frame.f_lasti, names[g.gi_frame.f_lasti])

# So in this design, a paused generator is its code, its variables, a stack of values and one integer.

dis.disassemble(g.gi_code, g.gi_frame.f_lasti)

# Try: disassemble a generator with a for loop. The loop's iterator has no name, so where is it kept?
# At the prompt, :dis g marks the paused instruction.
