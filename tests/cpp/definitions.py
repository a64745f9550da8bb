"""Compiles the definitions of some shipped dialects, and registers their ops."""

import re
import subprocess
from pathlib import Path

# Each dialect's folder in mlir/Dialect, and its header there. All six versions have these.
DIALECTS = {
    "Arith/IR": "Arith.h",
    "Complex/IR": "Complex.h",
    "ControlFlow/IR": "ControlFlowOps.h",
    "Func/IR": "FuncOps.h",
    "Index/IR": "IndexOps.h",
    "Math/IR": "Math.h",
    "UB/IR": "UBOps.h",
}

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
    """`compiler` reads one unit from standard input. It has all dialects, to read MLIR once."""
    folders = [Path("mlir/Dialect", folder) for folder in DIALECTS]
    files = [path for folder in folders for path in sorted((generated / folder).glob("*.cpp.inc"))]
    unit = "".join(f'#include "mlir/Dialect/{at}/{header}"\n' for at, header in DIALECTS.items())
    unit += PRELUDE + "".join(custom_directives(shipped / folder) for folder in folders)
    unit += include_all(files)
    registered = unit.count("#define GET_OP_LIST")
    compiles = subprocess.run(compiler, input=unit.encode(), check=False).returncode == 0
    verb = "compile" if compiles else "do not compile"
    print(f"{len(files)} .cpp.inc files {verb}, with the ops of {registered} dialects registered")
    return compiles and registered == len(DIALECTS)
