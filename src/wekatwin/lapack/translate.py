"""Turns Java methods into LLVM's language, one instruction at a time.

- A reference is an address and a length (`%ref`). Arrays are cut from a `%heap` that is passed
  down by value, so they last as long as the method that made them, and threads share nothing.
  F2J's cells (`intW` and so on) live on the stack. Neither outlives its method in LAPACK.
- Where Java would throw, a function returns at once with a flag set, and so does its caller.
- Locals are variables in memory, and so is the operand stack across a jump. LLVM tidies that up.
- No arithmetic has a fast-math flag, so LLVM neither reorders it nor fuses a product with a sum.
"""

import re
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wekatwin.lapack.bytecode import JUMPS, instructions
from wekatwin.lapack.class_file import ClassFile, Member, UnsupportedError

SUPPORT = Path(__file__).with_name("support.ll")
_TYPES = {"I": "i32", "Z": "i32", "V": "i32", "D": "double", "L": "%ref", "[": "%ref"}
_ELEMENT_BYTES = {7: 8, 10: 4}  # by `newarray`'s codes for double and int
_CELLS = {f"org/netlib/util/{kind}W" for kind in ("int", "double", "boolean")}
_DUP = 0x59


def translate(entry: Member, read: Callable[[str], ClassFile]) -> str:
    """Return a module with `support.ll`'s definitions, `entry`, and all that it calls.

    The module's function `initialise` fills the static tables, and must run first.
    """
    support, read = SUPPORT.read_text(encoding="utf-8"), cache(read)
    supported = set(re.findall(r'^define .*?@"(.+?)"', support, re.MULTILINE))
    functions: dict[Member, _Function] = {}
    waiting, statics = [entry], set()
    while waiting:
        method = waiting.pop()
        if method not in functions:
            if not method.owner.startswith("org/netlib/"):
                raise UnsupportedError(f"The method {method} is unknown.")
            function = functions[method] = _Function(method, read(method.owner), supported)
            statics |= function.statics
            waiting += function.callees
            waiting += [_initialiser(field) for field in function.statics]
    if len(statics) > 1:
        raise UnsupportedError(f"{entry} uses more than one static field.")
    parts = [support, *(function.text() for function in functions.values())]
    parts += [f'@"{field}" = internal global %ref zeroinitializer' for field in statics]
    parts += ["define void @initialise(i8* %memory, i32 %size) {"]
    parts += ["%heap = call %ref @reference(i8* %memory, i32 %size)"]
    parts += [f'call {{i1, i32}} @"{_initialiser(field)}"(%ref %heap)' for field in statics]
    return "\n".join([*parts, "ret void", "}"])


def _initialiser(field: Member) -> Member:
    return Member(field.owner, "<clinit>", "()V")


def _type(descriptor: str) -> str:
    if descriptor[0] not in _TYPES:
        raise UnsupportedError(f"The type {descriptor} is unknown.")
    return _TYPES[descriptor[0]]


class _Value(NamedTuple):
    """An LLVM register or constant. It prints as LLVM wants an argument: `i32 %v7`."""

    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class _Function:
    """One method's translation. There is a public method for each name in `bytecode`."""

    def __init__(self, method: Member, owner: ClassFile, supported: set[str]) -> None:
        self.method, self.supported = method, supported
        self.callees: list[Member] = []
        self.statics: set[Member] = set()
        self.lines: list[str] = []
        self.variables: dict[str, str] = {}
        self.stack: list[_Value] = []
        self.returns = f"{{i1, {_type(method.result)}}}"
        self.code = instructions(owner, method)
        #: The types on the stack where each block starts, and the blocks not yet translated.
        self.stack_at: dict[int, list[str]] = {}
        self.waiting: list[int] = []

        self.parameters = [_Value("%ref", "%heap")]
        self._write("heap", self.parameters[0])
        slot = 0
        for descriptor in method.parameters:
            self.parameters.append(_Value(_type(descriptor), f"%argument{slot}"))
            self._write(f"local{slot}", self.parameters[-1])
            slot += 2 if descriptor == "D" else 1
        self.goto(0)
        targets = {each.operands[-1] for each in self.code.values() if each.name in JUMPS}
        while self.waiting:
            self._translate_block(self.waiting.pop(), targets)

    def text(self) -> str:
        parameters = ", ".join(map(str, self.parameters))
        return "\n".join(
            [
                f'define internal {self.returns} @"{self.method}"({parameters}) nounwind {{',
                *(f"{name} = alloca {type_}" for name, type_ in self.variables.items()),
                *self.lines,
                "throw:",
                f"ret {self.returns} {{i1 true, {_type(self.method.result)} undef}}",
                "}",
            ]
        )

    def _translate_block(self, position: int, targets: set[int]) -> None:
        self.lines.append(f"at{position}:")
        types = self.stack_at[position]
        self.stack = [self._read(f"stack{depth}", type_) for depth, type_ in enumerate(types)]
        while True:
            name, operands, position = self.code[position]
            getattr(self, name)(*operands)
            if name in ("goto", "return_value", "return_nothing"):
                return
            if position in targets:
                self.goto(position)
                return

    # Writing LLVM

    def _compute(self, type_: str, expression: str) -> _Value:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {expression}")
        return _Value(type_, name)

    def _variable(self, name: str, type_: str) -> _Value:
        """Return a variable's address. Java reuses a slot for other types, and LLVM cannot."""
        address = f"%{name}.{type_.removeprefix('%')}"
        self.variables[address] = type_
        return _Value(f"{type_}*", address)

    def _read(self, name: str, type_: str) -> _Value:
        return self._compute(type_, f"load {type_}, {self._variable(name, type_)}")

    def _write(self, name: str, value: _Value) -> None:
        self.lines.append(f"store {value}, {self._variable(name, value.type)}")

    def _leave_if(self, condition: _Value, label: str) -> None:
        onward = f"on{len(self.lines)}"
        self.lines += [f"br {condition}, label %{label}, label %{onward}", f"{onward}:"]

    def _label(self, target: int) -> str:
        """Save the stack for a jump to `target`, and return its label."""
        for depth, value in enumerate(self.stack):
            self._write(f"stack{depth}", value)
        if target not in self.stack_at:
            self.stack_at[target] = [value.type for value in self.stack]
            self.waiting.append(target)
        return f"at{target}"

    def _pop(self, count: int) -> list[_Value]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def _address(self, reference: _Value, type_: str) -> _Value:
        start = self._compute("i8*", f"extractvalue {reference}, 0")
        return self._compute(f"{type_}*", f"bitcast {start} to {type_}*")

    def _element(self, array: _Value, index: _Value, type_: str) -> _Value:
        """Check an index, and return the element's address. Unsigned, a negative one is huge."""
        length = self._compute("i32", f"extractvalue {array}, 1")
        self._leave_if(self._compute("i1", f"icmp uge {index}, {length.name}"), "throw")
        first = self._address(array, type_)
        offset = self._compute("i64", f"zext {index} to i64")
        return self._compute(first.type, f"getelementptr inbounds {type_}, {first}, {offset}")

    def _call_support(self, method: Member, count: int, result: str) -> None:
        if str(method) not in self.supported:
            raise UnsupportedError(f"The method {method} is unknown.")
        arguments = ", ".join(map(str, self._pop(count)))
        self.stack.append(self._compute(result, f'call {result} @"{method}"({arguments})'))

    def _field(self, cell: _Value, field: Member) -> _Value:
        if field.owner not in _CELLS:
            raise UnsupportedError(f"The field {field.name} of {field.owner} is unknown.")
        return self._address(cell, _type(field.result))

    # Constants, locals and arithmetic

    def constant(self, value: int | float | str) -> None:
        if isinstance(value, str):  # `support.ll` says why four letters will do
            letters = int.from_bytes(value[:4].upper().encode(), "little")
            self.stack.append(_Value("%ref", f"{{i8* null, i32 {letters}}}"))
        elif isinstance(value, float):
            self.stack.append(_Value("double", "0x" + struct.pack(">d", value).hex()))
        else:
            self.stack.append(_Value("i32", str(value)))

    def load(self, kind: str, slot: int) -> None:
        self.stack.append(self._read(f"local{slot}", _type(kind)))

    def store(self, kind: str, slot: int) -> None:
        self._write(f"local{slot}", self.stack.pop())

    def increment(self, slot: int, step: int) -> None:
        self.load("I", slot)
        self.constant(step)
        self.arithmetic("add")
        self.store("I", slot)

    def arithmetic(self, operation: str) -> None:
        left, right = self._pop(2)
        self.stack.append(self._compute(left.type, f"{operation} {left}, {right.name}"))

    def divide(self, operation: Member) -> None:
        self._leave_if(self._compute("i1", f"icmp eq {self.stack[-1]}, 0"), "throw")
        self.call(operation)

    # Arrays, cells and static tables

    def new_array(self, element: int) -> None:
        if element not in _ELEMENT_BYTES:
            raise UnsupportedError(f"{self.method} makes an array of the unknown type {element}.")
        heap, length = self._variable("heap", "%ref"), self.stack.pop()
        size = _ELEMENT_BYTES[element]
        self.stack.append(self._compute("%ref", f"call %ref @array({heap}, {length}, i64 {size})"))

    def load_element(self, kind: str) -> None:
        array, index = self._pop(2)
        address = self._element(array, index, _type(kind))
        self.stack.append(self._compute(_type(kind), f"load {_type(kind)}, {address}"))

    def store_element(self, kind: str) -> None:
        array, index, value = self._pop(3)
        address = self._element(array, index, _type(kind))
        self.lines.append(f"store {value}, {address}")

    def new(self, owner: str, next_opcode: int) -> None:
        """Java makes an object by `new`, `dup` and a constructor. `construct` does all three."""
        if next_opcode != _DUP:
            raise UnsupportedError(f"{self.method} makes a {owner} in an unknown way.")

    def construct(self, constructor: Member) -> None:
        if constructor.owner not in _CELLS:
            self._call_support(constructor, len(constructor.parameters), "%ref")
            return
        value, name = self.stack.pop(), f"cell{len(self.lines)}"
        self._write(name, value)
        address = self._compute("i8*", f"bitcast {self._variable(name, value.type)} to i8*")
        self.stack.append(self._compute("%ref", f"call %ref @reference({address}, i32 1)"))

    def get_field(self, field: Member) -> None:
        type_, address = _type(field.result), self._field(self.stack.pop(), field)
        self.stack.append(self._compute(type_, f"load {type_}, {address}"))

    def put_field(self, field: Member) -> None:
        cell, value = self._pop(2)
        address = self._field(cell, field)
        self.lines.append(f"store {value}, {address}")

    def get_static(self, field: Member) -> None:
        if not field.descriptor.startswith("["):
            raise UnsupportedError(f"The field {field.name} of {field.owner} is unknown.")
        self.statics.add(field)
        self.stack.append(self._compute("%ref", f'load %ref, %ref* @"{field}"'))

    def put_static(self, field: Member) -> None:
        if self.method != _initialiser(field):
            raise UnsupportedError(f"{self.method} sets {field.name}, which threads would share.")
        self.lines.append(f'store {self.stack.pop()}, %ref* @"{field}"')

    # Jumps, calls and returns

    def goto(self, target: int) -> None:
        label = self._label(target)
        self.lines.append(f"br label %{label}")

    def branch(self, test: str, target: int) -> None:
        left, right = self._pop(2)
        self._leave_if(
            self._compute("i1", f"icmp {test} {left}, {right.name}"), self._label(target)
        )

    def branch_on_sign(self, test: str, target: int) -> None:
        self.constant(0)
        self.branch(test, target)

    def call(self, method: Member) -> None:
        count, result = len(method.parameters), _type(method.result)
        if str(method) in self.supported:
            self._call_support(method, count, result)
        elif method.name == "xerbla":  # LAPACK's report of an illegal argument
            self._pop(count)
            self._leave_if(_Value("i1", "true"), "throw")
        else:
            self.callees.append(method)
            arguments = ", ".join(map(str, [self._read("heap", "%ref"), *self._pop(count)]))
            returns = f"{{i1, {result}}}"
            outcome = self._compute(returns, f'call {returns} @"{method}"({arguments})')
            self._leave_if(self._compute("i1", f"extractvalue {outcome}, 0"), "throw")
            if method.result != "V":
                self.stack.append(self._compute(result, f"extractvalue {outcome}, 1"))

    def call_on_object(self, method: Member) -> None:
        self._call_support(method, 1 + len(method.parameters), _type(method.result))

    def return_value(self) -> None:
        empty = f"{self.returns} zeroinitializer"
        outcome = self._compute(self.returns, f"insertvalue {empty}, {self.stack.pop()}, 1")
        self.lines.append(f"ret {outcome}")

    def return_nothing(self) -> None:
        self.lines.append(f"ret {self.returns} zeroinitializer")
