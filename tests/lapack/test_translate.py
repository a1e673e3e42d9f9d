"""Small methods, assembled by hand. What they must give is in the Java specifications."""

import ctypes
import math
import re

import pytest

from wekatwin.kernels.compiler.native import compile_module
from wekatwin.lapack.class_file import ClassFile, Member, UnsupportedError
from wekatwin.lapack.jar import open_jar
from wekatwin.lapack.solver import Solver, module_text
from wekatwin.lapack.translate import translate

THROWS = "throws"


def translated(code, descriptor="(II)I", constant=None):
    method = Member("org/netlib/Test", "test", descriptor)
    return translate(method, lambda _: ClassFile({1: constant}, {method: bytes.fromhex(code)}))


def compiled(code, descriptor="(II)I", constant=None):
    """Return a method of two arguments as a Python function."""
    types = {"I": ("i32", ctypes.c_int32), "D": ("double", ctypes.c_double)}
    (given, c_given), (result, c_result) = types[descriptor[1]], types[descriptor[-1]]
    caller = f"""
        define i32 @run({given} %a, {given} %b, {result}* %result, i8* %memory) {{
          %heap = call %ref @reference(i8* %memory, i32 8)
          %outcome = call {{i1, {result}}} @"org/netlib/Test.test{descriptor}"(
            %ref %heap, {given} %a, {given} %b)
          %value = extractvalue {{i1, {result}}} %outcome, 1
          store {result} %value, {result}* %result
          %threw = extractvalue {{i1, {result}}} %outcome, 0
          %flag = zext i1 %threw to i32
          ret i32 %flag
        }}"""
    library = Solver(compile_module(translated(code, descriptor, constant) + caller))

    def run(a, b):
        function = library.function("run", ctypes.c_int32, c_given, c_given, *[ctypes.c_void_p] * 2)
        value, memory = c_result(), (ctypes.c_double * 8)(*[math.pi] * 8)
        return THROWS if function(a, b, ctypes.byref(value), memory) else value.value

    return run


def test_a_new_array_holds_zeros_and_every_index_is_checked():
    read = compiled("1a bc0a 1b 2e ac")  # return (new int[a])[b]
    write = compiled("1a bc0a 1b 04 4f 03 ac")  # (new int[a])[b] = 1; return 0
    for run in (read, write):
        assert [run(3, index) for index in (-1, 0, 2, 3)] == [THROWS, 0, 0, THROWS]
        assert [run(length, 0) for length in (-1, 0, 8, 9)] == [THROWS, THROWS, 0, THROWS]


def test_division_truncates_wraps_and_throws():
    pairs = [(-7, 2), (-(2**31), -1), (1, 0)]
    divide, remainder = compiled("1a 1b 6c ac"), compiled("1a 1b 70 ac")
    assert [divide(*pair) for pair in pairs] == [-3, -(2**31), THROWS]
    assert [remainder(*pair) for pair in pairs] == [-1, 0, THROWS]


def test_a_double_becomes_the_nearest_int_towards_zero():
    run = compiled("26 8e ac", "(DD)I")
    assert [run(a, 0) for a in (-1.9, 1e30, -math.inf, math.nan)] == [-1, 2**31 - 1, -(2**31), 0]


@pytest.mark.parametrize(("opcode", "unordered"), [("97", -1), ("98", 1)])
def test_comparisons_place_a_nan(opcode, unordered):
    run = compiled(f"26 28 {opcode} ac", "(DD)I")
    assert [run(a, 0) for a in (-1, -0.0, 1, math.nan)] == [-1, 0, 1, unordered]


@pytest.mark.parametrize(("name", "wanted"), [("max", "2.0 0.0 nan"), ("min", "1.0 -0.0 nan")])
def test_max_and_min_order_zeros_and_pass_a_nan_on(name, wanted):
    run = compiled("26 28 b80001 af", "(DD)D", Member("java/lang/Math", name, "(DD)D"))
    for (a, b), text in zip([(1, 2), (0.0, -0.0), (1, math.nan)], wanted.split(), strict=True):
        assert repr(run(a, b)) == repr(run(b, a)) == text


def test_an_illegal_argument_throws():
    xerbla = Member("org/netlib/err/Xerbla", "xerbla", "(I)V")
    assert compiled("1a b80001 03 ac", constant=xerbla)(1, 1) == THROWS


@pytest.mark.parametrize(
    ("code", "constant", "message"),
    [
        ("1a 1b 78 ac", None, "unknown instruction 0x78"),
        ("1a b80001 b1", Member("java/lang/System", "exit", "(I)V"), "System.exit.* is unknown"),
        ("1a b60001 ac", Member("java/lang/String", "length", "()I"), "length.* is unknown"),
        ("b20001 ac", Member("java/lang/System", "out", "Ljava/io/PrintStream;"), "out of"),
        ("1a b30001 b1", Member("org/netlib/Test", "saved", "I"), "threads would share"),
        ("1a bc08 ac", None, "array of the unknown type 8"),
    ],
)
def test_what_is_unknown_is_refused(code, constant, message):
    with pytest.raises(UnsupportedError, match=message):
        translated(code, constant=constant)


def test_nothing_lets_llvm_fuse_or_reorder_arithmetic():
    code = re.sub(r"; .*", "", module_text(open_jar()))
    assert "fmul double" in code
    assert not re.search(r"\b(fast|contract|reassoc|afn|arcp|nsz|nnan|ninf|fma|fmuladd)\b", code)
