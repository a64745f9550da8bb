"""Nothing takes the interpreter down, or holds it up."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import tdr
from setting import ODS, SHOP, in_new_interpreter

ON_A_SMALL_STACK = """
import threading, tdr
threading.stack_size(256 << 10)
def run():
{}
thread = threading.Thread(target=run)
thread.start()
thread.join()
"""
DEEP_VALUES = """
    text = "def op; defvar l0 = [7];"
    text += "".join(f"defvar l{n + 1} = [l{n}];" for n in range(9000))
    text += "def A { dag x = !foldl((op), !range(50000), inner, _, (op inner)); }"
    records = tdr.loads(text)
    value, depth = records.global_("l9000"), 0
    while isinstance(value, list):
        value, depth = value[0], depth + 1
    print(value, depth)
    dag, depth = records.defs["A"]["x"], 0
    print(len(repr(dag)), len(str(dag)), bool(str(records.defs["A"])))
    while dag.args:
        dag, depth = dag.args[0][0], depth + 1
    print(depth)
"""
DEEP_INPUT = f"""
    for depth in (5_000, 50_000):
        text = "def A {{ int x = " + "!add(1, " * depth + "0" + ")" * depth + "; }}"
        try:
            print(tdr.loads(text).defs["A"]["x"])
        except tdr.Error as error:
            print(error.diagnostics[0].message)
    text = 'include "mlir/TestPatterns.td"'
    text += "def : Pat<!foldl((Empty), !range(255), inner, _, (Keep inner)), (Empty)>;"
    records = tdr.loads(text, include={str(ODS)!r})
    node, depth = records.model.patterns[0].source, 0
    while node.children:
        node, depth = node.children[0], depth + 1
    print(depth, "matchAndRewrite" in records.generate("rewriters"))
"""


def test_deep_values_need_no_deep_stack() -> None:
    printed = in_new_interpreter(ON_A_SMALL_STACK.format(DEEP_VALUES))
    assert printed.splitlines() == ["7 9001", "209 250004 True", "50000"]


def test_deep_input_needs_no_deep_stack() -> None:
    printed = in_new_interpreter(ON_A_SMALL_STACK.format(DEEP_INPUT))
    refusal = "this exceeds the nesting limit of 10000 levels"
    assert printed.splitlines() == ["5000", refusal, "255 True"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_loading_releases_the_gil() -> None:
    # The load cannot end before another thread has run, and written its input.
    program = """
import os, pathlib, tempfile, threading, tdr
with tempfile.TemporaryDirectory() as folder:
    pipe = pathlib.Path(folder, "pipe.td")
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_text, args=["def Soup;"]).start()
    print(*tdr.load(pipe).defs)
"""
    assert in_new_interpreter(program) == "Soup\n"


def test_threads_share_records() -> None:
    def read(shop: tdr.Records) -> object:
        return shop.op("shop.pick"), shop.generate("op-doc"), repr([*shop.defs.items()])

    shared = tdr.load(SHOP)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, [shared] * 16)) == [read(tdr.load(SHOP))] * 16


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_of_fork_loads_and_uses_what_it_inherits() -> None:
    program = f"""
import multiprocessing, tdr
shop = tdr.load({str(SHOP)!r})
def work(text):
    return len(shop.ops), list(tdr.loads(text).defs)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, ["def A;", "def B;"]))
    try:
        pool.apply(work, ["def A : Nothing;"])
    except tdr.Error as error:
        print(error.diagnostics[0].column)
"""
    assert in_new_interpreter(program) == "[(5, ['A']), (5, ['B'])]\n9\n"


def test_the_interpreter_may_end_while_threads_are_at_work() -> None:
    program = f"""
import threading, tdr
at_work = threading.Semaphore(0)
def work():
    while True:
        for record in tdr.load({str(SHOP)!r}).defs.values():
            dict(record), record.location, record.error("no")
        at_work.release()
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
print(all(at_work.acquire() for _ in range(4)))
"""
    assert in_new_interpreter(program) == "True\n"
