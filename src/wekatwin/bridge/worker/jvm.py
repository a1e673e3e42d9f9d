"""Start the JVM, and reach into it in ways that suit every WEKA release."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from . import Refusal

#: A Java object or class. JPype builds their types at run time.
Java = Any

_PROPERTIES = {
    "file.encoding": "UTF-8",
    # A native library would give other eigenvectors on every machine.
    "com.github.fommil.netlib.LAPACK": "com.github.fommil.netlib.F2jLAPACK",
    "com.github.fommil.netlib.BLAS": "com.github.fommil.netlib.F2jBLAS",
    "com.github.fommil.netlib.ARPACK": "com.github.fommil.netlib.F2jARPACK",
    "java.awt.headless": "true",
    "weka.packageManager.offline": "true",
}
#: In the user's own JVM, WEKA's package manager has a class loader for each package.
_packages: Java = None
_JAVAS_OWN = ("java.", "jdk.", "sun.", "com.sun.", "org.jpype.")


def start(
    java_home: str, jars: list[str], weka_home: str, extra_flags: list[str]
) -> dict[str, object]:
    """Start the Java in `java_home` with `jars` as its class path, and say what is running."""
    os.environ.update(JAVA_HOME=java_home, WEKA_HOME=weka_home)
    flags = [f"-D{name}={value}" for name, value in _PROPERTIES.items()]
    # A killed JVM cannot tidy up, so it must leave nothing in the temporary or working folder.
    flags += ["-XX:-UsePerfData", f"-XX:ErrorFile={Path(weka_home, 'crash.log')}", *extra_flags]
    try:
        library = Path(os.fsdecode(jpype.getDefaultJVMPath()))
        if not library.is_relative_to(Path(java_home).resolve()):  # JPype falls back in silence
            raise Refusal("unavailable", "it has no JVM library")
        jpype.startJVM(*flags, jvmpath=str(library), classpath=jars, interrupt=True)
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("unavailable", str(error)) from error
    # WEKA finds classes by this property, which JPype leaves out if a path is not ASCII.
    java("java.lang.System").setProperty("java.class.path", os.pathsep.join(jars))
    # WEKA seeds its ensembles from a printed row, so the way that text is printed is behaviour.
    java("java.util.Locale").setDefault(java("java.util.Locale").US)
    java("java.util.TimeZone").setDefault(java("java.util.TimeZone").getTimeZone("UTC"))
    if str(java("weka.core.Version").VERSION).startswith(("3.8.0", "3.9.0")):
        # Their search for a short class name fails on Java 9 and later. This switch of WEKA's
        # leaves it out, and does nothing else; `schemes` gives every name in full.
        java("java.lang.System").setProperty("weka.test.maventest", "true")
    return _describe_java()


def attach() -> dict[str, Any]:
    """Use the JVM that python-weka-wrapper3 has started in this process, and say what it is."""
    global _packages
    _packages = java("weka.core.WekaPackageClassLoaderManager").getWekaPackageClassLoaderManager()
    return _describe_java()


def class_path() -> list[str]:
    entries = str(java("java.lang.System").getProperty("java.class.path")).split(os.pathsep)
    return [entry for entry in entries if entry and Path(entry).exists()]


def package_classes() -> set[str]:
    """The classes that WEKA's package manager has loaded, which are not on the class path."""
    files = [] if _packages is None else _packages.getPackageJarFileClasses()
    return {str(file).removesuffix(".class").replace("/", ".") for file in files}


def loader_of(name: str) -> Java:
    if _packages is not None:
        return _packages.getLoaderForClass(name)
    return java("weka.core.Version").class_.getClassLoader()


def _describe_java() -> dict[str, Any]:
    setting = java("java.lang.System").getProperty
    lapack = None
    if is_modern():
        lapack = class_name(java("com.github.fommil.netlib.LAPACK").getInstance())
    return {
        "java_version": str(setting("java.version")),
        "java_vendor": str(setting("java.vendor")),
        "lapack": lapack,
        "fdlibm_log": _has_fdlibm_log(),
    }


def _has_fdlibm_log() -> bool:
    """Whether Math.log repeats the rounding errors of StrictMath.log, which is fdlibm's."""
    usual, strict = java("java.lang.Math"), java("java.lang.StrictMath")
    wrongly_rounded = (3.0, 48.0, 74.0)
    return all(usual.log(number) == strict.log(number) for number in wrongly_rounded)


@cache
def java(name: str) -> Java:
    """The Java class of this name."""
    return jpype.JClass(name, loader=None if _packages is None else loader_of(name))


@cache
def is_modern() -> bool:
    """Whether this WEKA is later than 3.6, where Instance was still a class."""
    return bool(java("weka.core.Instance").class_.isInterface())


def class_name(thing: Java) -> str:
    return str(thing.getClass().getName())


def callers() -> list[tuple[str, str]]:
    """The classes and methods whose calls led here, nearest first, without Java's own."""
    frames = java("java.lang.Thread").currentThread().getStackTrace()
    found = [(str(frame.getClassName()), str(frame.getMethodName())) for frame in frames]
    return [frame for frame in found if not frame[0].startswith(_JAVAS_OWN)]


def field(thing: Java, name: str) -> Java:
    """The value of a field that is not public."""
    return _declared(thing.__class__, name).get(thing)


def set_field(thing: Java, name: str, value: Java) -> None:
    _declared(thing.__class__, name).set(thing, value)


def has_field(thing: Java, name: str) -> bool:
    return _declared(thing.__class__, name) is not None


@cache
def _declared(kind: Java, name: str) -> Java:
    owner = kind.class_
    while owner is not None:
        for declared in owner.getDeclaredFields():
            if declared.getName() == name:
                declared.setAccessible(True)
                return declared
        owner = owner.getSuperclass()
    return None


@cache
def method(owner: str, name: str, *parameters: Java) -> Java:
    """A MethodHandle for a method, public or not."""
    declared = java(owner).class_.getDeclaredMethod(name, *parameters)
    declared.setAccessible(True)
    return java("java.lang.invoke.MethodHandles").publicLookup().unreflect(declared)


def deep_copy(thing: Java) -> Java:
    return java("weka.core.SerializedObject")(thing).getObject()


def doubles(array: Java) -> NDArray[np.float64]:
    """A copy of a Java double[] or double[][]."""
    return np.array(array, dtype=np.float64)


def root_cause(error: Java) -> Java:
    while error.getCause() is not None:
        error = error.getCause()
    return error


def severity(error: Java) -> str:
    """After a java.lang.Error, such as a full heap, the JVM is not to be trusted."""
    cause = root_cause(error)
    if isinstance(cause, java("java.lang.Error")):
        return "fatal"
    # WEKA's own exceptions are those of its capability tests.
    return "unsuited" if class_name(cause).startswith("weka.core.") else "exception"


def explain(error: Java) -> str:
    """One line for a Java exception."""
    cause = root_cause(error)
    kind, message = str(cause.getClass().getSimpleName()), str(cause.getMessage() or "")
    message = " ".join(message.split())
    if kind == "OutOfMemoryError":
        return "Java ran out of memory. Allow it more, as in JAVA_TOOL_OPTIONS=-Xmx8g."
    if kind == "ClassNotFoundException":
        return f"Can't find class called: {message}"  # as 3.6 puts it
    if kind == "Exception" and message:
        return message
    return f"{kind}: {message}" if message else kind
