"""Compiles the definitions of some shipped dialects, and registers their ops."""

import re
import subprocess
from pathlib import Path

# Each dialect's folder in mlir/Dialect, its namespace, and its headers. All six versions have these.
DIALECTS = [
    ("Arith/IR", "arith", ["Arith.h"]),
    ("Complex/IR", "complex", ["Complex.h"]),
    ("ControlFlow/IR", "cf", ["ControlFlowOps.h", "../../Arith/IR/Arith.h"]),
    ("Func/IR", "func", ["FuncOps.h"]),
    ("Index/IR", "index", ["IndexDialect.h", "IndexOps.h"]),
    ("Math/IR", "math", ["Math.h"]),
    ("UB/IR", "ub", ["UBOps.h"]),
]

PRELUDE = """
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include <numeric>
using namespace mlir;
template <typename... Ops> void add(Dialect &to) { (RegisteredOperationName::insert<Ops>(to), ...); }
// Arith's predicates call this function of its source file.
Type getI1SameShape(Type);
"""


def custom_directives(folder: Path) -> str:
    """Declares what a dialect's own source file would define."""
    text = "".join(path.read_text() for path in folder.glob("*.td"))
    return "".join(
        f"template <typename... Any> ParseResult parse{name}(Any &&...);\n"
        f"template <typename... Any> void print{name}(Any &&...);\n"
        for name in sorted(set(re.findall(r"custom<(\w+)>", text)))
    )


def include_all(files: list[Path]) -> str:
    unit = ""
    for number, path in enumerate(files):
        text, include = path.read_text(), f'#include "{path}"\n'
        unit += "".join(f"#define {it}\n" for it in re.findall(r"#ifdef (GET_\w+_CLASSES)", text))
        unit += include
        if "#ifdef GET_OP_LIST" in text:
            unit += f"void add{number}(Dialect &to) {{ add<\n#define GET_OP_LIST\n{include}>(to); }}\n"
    return unit


def compile_all(compiler: list[str], shipped: Path, generated: Path) -> bool:
    """`compiler` reads one unit from standard input."""
    count = 0
    for name, namespace, headers in DIALECTS:
        folder = Path("mlir/Dialect", name)
        unit = "".join(f'#include "{folder / header}"\n' for header in headers) + PRELUDE
        unit += f"using namespace mlir::{namespace};\n" + custom_directives(shipped / folder)
        unit += include_all(sorted((generated / folder).glob("*.cpp.inc")))
        compiles = subprocess.run(compiler, input=unit.encode(), check=False).returncode == 0
        count += compiles and "#define GET_OP_LIST" in unit
    print(f"{count} of {len(DIALECTS)} dialects' definitions compile with their ops registered")
    return count == len(DIALECTS)
