"""Files that are cut short, damaged, or made to exhaust time, memory or the stack."""

import gzip
import logging
import random
import struct
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.storage.model_file import read_model
from wekatwin.storage.weka import stream

pytestmark = pytest.mark.filterwarnings("ignore")

SAMPLES = Path(__file__).with_name("samples")
START, NULL = b"\xac\xed\x00\x05", b"p"


def text(words):
    return struct.pack(">H", len(words)) + words.encode()


def reference(number):
    return b"q" + struct.pack(">i", 0x7E0000 + number)


def described(name, *fields, parent=NULL):
    """A class, with fields such as "Im_Size" and "Lm_root". It and each object field's type take a
    number for `reference`."""
    specs = [f[:1].encode() + text(f[1:]) + (b"t" + text("Lx;")) * (f[0] == "L") for f in fields]
    head = b"r" + text(name) + bytes(8) + b"\x02" + struct.pack(">h", len(fields))
    return head + b"".join(specs) + b"x" + parent


J48 = START + b"s" + described("weka.classifiers.trees.J48", "Lm_root")  # 0 to 2


def array(kind, size):
    return b"u" + described(f"[{kind}") + struct.pack(">i", size)


def chain(depth):
    return J48 + b"s" + described("Link", "Lnext") + (b"s" + reference(3)) * depth + NULL


def sample(name):
    return gzip.decompress((SAMPLES / f"{name}.model.gz").read_bytes())


def packed(content):
    return gzip.compress(content, 1)


WIDE = b"s" + described("Wide", *(f"Bf{number}" for number in range(3000)))
BAD = {
    "very deep": (lambda: chain(200_000), "deeper than the limit"),
    "a long array of numbers": (lambda: J48 + array("D", 2**31 - 1), "ends too soon"),
    "a long array of objects": (lambda: J48 + array("Lx;", 2**31 - 1), "ends too soon"),
    "a long text": (lambda: J48 + b"|" + struct.pack(">q", 2**62), "ends too soon"),
    "a long block": (lambda: J48 + NULL + b"z" + struct.pack(">i", 2**31 - 1), "ends too soon"),
    "a gzip bomb": (lambda: gzip.compress(J48) + gzip.compress(bytes(2**22)) * 500, "unpacks to"),
    "many nulls": (lambda: J48 + NULL * 2**24, "objects and fields"),
    "many resets": (lambda: J48 + NULL + b"y" * 2**24, "objects and fields"),
    "a packed array of nulls": (
        lambda: packed(J48 + array("[D", 2**23) + NULL * 2**23),
        "unpack it first",
    ),
    "many fields": (
        lambda: packed(
            J48 + array("Lx;", 5000) + WIDE + (bytes(3000) + b"s" + reference(5)) * 5000
        ),
        "objects and fields",
    ),
    "its own superclass": (
        lambda: J48 + b"s" + described("Ring", parent=reference(3)),
        "superclasses",
    ),
    "many superclasses": (
        lambda: J48 + b"s" + described("Line", parent=b"") * 50_000,
        "superclasses",
    ),
    "a proxy": (lambda: J48 + b"s" + described("Heir", parent=b"}" + bytes(4) + b"xp"), "proxy"),
    "gzipped text": (lambda: packed(b"@relation r"), "holds no WEKA model"),
    "gzip cut short": (lambda: packed(sample("j48-colic-3.9.7"))[:-30], "damaged"),
}

#: Opens each file on a thread with a small stack, and with 1 GB more than the imports took.
CAPPED = """
import resource, sys, threading
import psutil
from wekatwin.errors import ModelFileError
from wekatwin.storage.model_file import read_model
import wekatwin.storage.weka.read

def open_all():
    for path in sys.argv[1:]:
        try:
            read_model(path)
        except ModelFileError as error:
            print(error)

resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 2**30] * 2)
threading.stack_size(2**18)
threading.Thread(target=open_all).start()
"""


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_the_cause(name, tmp_path):
    make, cause = BAD[name]
    (tmp_path / "bad.model").write_bytes(make())
    with pytest.raises(wt.ModelFileError, match=rf"bad\.model .*{cause}"):
        read_model(tmp_path / "bad.model")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_so_it_is_under_a_memory_cap_and_on_a_small_stack(tmp_path):
    for name, (make, _) in BAD.items():
        (tmp_path / name).write_bytes(make())
    with (tmp_path / "huge").open("wb") as huge:
        huge.write(J48)
        huge.truncate(2**33)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *BAD, "huge"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    causes = [cause for _, cause in BAD.values()] + ["larger than the limit"]
    for cause, message in zip(causes, done.stdout.splitlines(), strict=True):
        assert cause in message


def test_a_deep_stream_is_parsed_on_any_thread_and_leaves_nothing_changed(monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")
    depths = []

    def measure():
        link, depth = stream.parse(chain(3900), 0).contents[0].child("m_root"), 0
        while link.has("next"):
            link, depth = link.child("next"), depth + 1
        depths.append(depth)

    threads = [threading.Thread(target=measure) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert depths == [3900] * 3


@pytest.mark.parametrize("role", ["a tree node", "a member"])
def test_a_part_that_holds_itself_is_refused(role, monkeypatch):
    parse = stream.parse

    def with_a_cycle(*arguments):
        parsed = parse(*arguments)
        forest = parsed.contents[0]
        root = forest.children("m_Classifiers")[0].child("m_Tree")
        holder, field = (forest, "m_Classifiers") if role == "a member" else (root, "m_Successors")
        holder.array(field)[1] = holder
        return parsed

    monkeypatch.setattr(stream, "parse", with_a_cycle)
    with pytest.raises(wt.ModelFileError, match="stands in two places"):
        read_model(SAMPLES / "rf-labor-3.9.7.model.gz")


def test_a_file_cut_anywhere_in_the_classifier_is_refused(tmp_path):
    content = sample("bag-labor-3.9.7")
    for size in range(2, len(content), 131):
        (tmp_path / "cut").write_bytes(content[:size])
        with pytest.raises(wt.ModelFileError):
            read_model(tmp_path / "cut")


@pytest.mark.parametrize("name", ["fdisc-labor-3.9.7", "ibk-labor-3.9.7", "voteAVG-labor-3.6.14"])
def test_a_changed_byte_is_refused_or_gives_a_model_that_predicts(name, tmp_path):
    content, draw, opened = sample(name), random.Random(1), 0
    for _ in range(60):
        changed = bytearray(content)
        changed[draw.randrange(len(content))] = draw.choice([0, 1, 127, 255, draw.randrange(256)])
        (tmp_path / "changed").write_bytes(changed)
        try:
            trained = read_model(tmp_path / "changed")
        except wt.ModelFileError:
            continue
        opened += 1
        rows = Examples.to_predict(
            trained.header,
            np.tile([0, np.nan], (len(trained.header.n_labels), 1)),
            np.zeros(2, bool),
        )
        assert trained.model.predict(rows, False).shape == (2, trained.header.n_outputs)
    assert 0 < opened < 60


def test_nothing_is_printed_or_logged(tmp_path, capfd, caplog):
    caplog.set_level(logging.DEBUG)
    handlers = list(logging.getLogger().handlers)
    read_model(SAMPLES / "rf-labor-3.9.7.model.gz")
    (tmp_path / "odd").write_bytes(J48 + b"|" + struct.pack(">q", 1) + b"a")
    with pytest.raises(wt.ModelFileError):
        read_model(tmp_path / "odd")
    assert (caplog.records, *capfd.readouterr()) == ([], "", "")
    assert logging.getLogger().handlers == handlers
