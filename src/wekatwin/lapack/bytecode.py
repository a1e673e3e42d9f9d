"""Splits a method into instructions (The Java Virtual Machine Specification, chapter 6).

Only those that `dsyevr` needs are known. Relatives share a name: `iload_2` is `load`, with the
operands "I" and 2. Types are Java's letters: I for int, D for double and L for a reference.
"""

import struct
from typing import Any, NamedTuple

from wekatwin.lapack.class_file import ClassFile, Member, UnsupportedError

_WIDE = 0xC4
_CONDITIONS = ("eq", "ne", "slt", "sge", "sgt", "sle")  # in Java's order, by LLVM's names

#: For each opcode: our name, the operands that it implies, and the layout of those that follow.
_OPCODES: dict[int, tuple[str, tuple[Any, ...], str]] = {
    **{0x03 + n: ("constant", (n,), "") for n in range(-1, 6)},
    0x0E: ("constant", (0.0,), ""),
    0x0F: ("constant", (1.0,), ""),
    0x10: ("constant", (), "b"),
    0x11: ("constant", (), "h"),
    0x12: ("constant", (), "B"),
    0x13: ("constant", (), "H"),
    0x14: ("constant", (), "H"),
    0x15: ("load", ("I",), "B"),
    0x18: ("load", ("D",), "B"),
    0x19: ("load", ("L",), "B"),
    **{0x1A + n: ("load", ("I", n), "") for n in range(4)},
    **{0x26 + n: ("load", ("D", n), "") for n in range(4)},
    **{0x2A + n: ("load", ("L", n), "") for n in range(4)},
    0x2E: ("load_element", ("I",), ""),
    0x31: ("load_element", ("D",), ""),
    0x36: ("store", ("I",), "B"),
    0x39: ("store", ("D",), "B"),
    0x3A: ("store", ("L",), "B"),
    **{0x3B + n: ("store", ("I", n), "") for n in range(4)},
    0x4F: ("store_element", ("I",), ""),
    0x52: ("store_element", ("D",), ""),
    0x60: ("arithmetic", ("add",), ""),
    0x63: ("arithmetic", ("fadd",), ""),
    0x64: ("arithmetic", ("sub",), ""),
    0x67: ("arithmetic", ("fsub",), ""),
    0x68: ("arithmetic", ("mul",), ""),
    0x6B: ("arithmetic", ("fmul",), ""),
    0x6C: ("divide", (Member("jvm", "idiv", "(II)I"),), ""),
    0x6F: ("arithmetic", ("fdiv",), ""),
    0x70: ("divide", (Member("jvm", "irem", "(II)I"),), ""),
    0x74: ("call", (Member("jvm", "ineg", "(I)I"),), ""),
    0x77: ("call", (Member("jvm", "dneg", "(D)D"),), ""),
    0x82: ("arithmetic", ("xor",), ""),
    0x84: ("increment", (), "Bb"),
    0x87: ("call", (Member("jvm", "i2d", "(I)D"),), ""),
    0x8E: ("call", (Member("jvm", "d2i", "(D)I"),), ""),
    0x97: ("call", (Member("jvm", "dcmpl", "(DD)I"),), ""),
    0x98: ("call", (Member("jvm", "dcmpg", "(DD)I"),), ""),
    **{0x99 + n: ("branch_on_sign", (test,), "h") for n, test in enumerate(_CONDITIONS)},
    **{0x9F + n: ("branch", (test,), "h") for n, test in enumerate(_CONDITIONS)},
    0xA7: ("goto", (), "h"),
    0xAC: ("return_value", (), ""),
    0xAF: ("return_value", (), ""),
    0xB1: ("return_nothing", (), ""),
    0xB2: ("get_static", (), "H"),
    0xB3: ("put_static", (), "H"),
    0xB4: ("get_field", (), "H"),
    0xB5: ("put_field", (), "H"),
    0xB6: ("call_on_object", (), "H"),
    0xB7: ("construct", (), "H"),
    0xB8: ("call", (), "H"),
    0xBB: ("new", (), "HB"),  # with the `dup` that follows it
    0xBC: ("new_array", (), "B"),
}
#: The opcodes whose first operand is an index into the class's constants.
_POOLED = {0x12, 0x13, 0x14, *range(0xB2, 0xB9), 0xBB}
JUMPS = ("branch", "branch_on_sign", "goto")


class Instruction(NamedTuple):
    """`following` is the position of the next one. A jump's last operand is its target's."""

    name: str
    operands: list[Any]
    following: int


def instructions(owner: ClassFile, method: Member) -> dict[int, Instruction]:
    """Return a method's instructions by their position."""
    code, found, position = owner.methods[method], {}, 0
    while position < len(code):
        wide = code[position] == _WIDE
        start = position + 2 if wide else position + 1
        opcode = code[start - 1]
        if opcode not in _OPCODES:
            raise UnsupportedError(f"{method} has the unknown instruction {opcode:#04x}.")
        name, implied, layout = _OPCODES[opcode]
        if wide:
            layout = layout.replace("B", "H").replace("b", "h")
        operands = list(struct.unpack_from(">" + layout, code, start))
        if opcode in _POOLED:
            if operands[0] not in owner.constants:
                raise UnsupportedError(f"{method} has a constant of an unknown type.")
            operands[0] = owner.constants[operands[0]]
        elif name in JUMPS:
            operands[0] += position
        following = start + struct.calcsize(">" + layout)
        found[position] = Instruction(name, [*implied, *operands], following)
        position = following
    return found
