"""Fails if source files import each other in a circle.

A name that a module only re-exports counts as imported from the file that defines it.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^\s*(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
QUALIFIED = re.compile(r"(?<![:\w])(?:\w+::)+\w+")


def expand(tree: str) -> Iterator[Module]:
    """The paths of a `use` tree such as `a::{self, b::{C, D}}`."""
    prefix, brace, rest = tree.partition("{")
    head = tuple(part for part in prefix.split(" as ")[0].strip().split("::") if part)
    if not brace:
        yield from [head] if head else []
        return
    depth, start = 0, 0
    for at, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if depth < 0 or (depth == 0 and character == ","):
            yield from (head + (() if tail == ("self",) else tail) for tail in expand(rest[start:at]))
            start = at + 1


class Crate:
    def __init__(self, root: Path) -> None:
        self.files: dict[Module, Path] = {(): root}
        for file in root.parent.rglob("*.rs"):
            parts = file.relative_to(root.parent).with_suffix("").parts
            if file != root and parts[0] != "bin" and parts[-1] != "tests":
                self.files[parts[:-1] if parts[-1] == "mod" else parts] = file

    def code(self, module: Module) -> str:
        without_tests = self.files[module].read_text().split("#[cfg(test)]")[0]
        return re.sub(r"^\s*//.*", "", without_tests, flags=re.MULTILINE)

    def home(self, module: Module, path: Module) -> Module:
        """The module that defines what `path` names within `module`."""
        for part in path:
            if part in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[part]
            elif (*module, part) in self.files:
                module = (*module, part)
            else:
                exports = (full for public, tree in USE.findall(self.code(module)) if public for full in expand(tree))
                export = next((full for full in exports if full[-1] == part and len(full) > 1), None)
                return self.home(module, export) if export else module
        return module

    def imports(self, module: Module) -> set[Path]:
        code = self.code(module)
        paths = [path for public, tree in USE.findall(code) if not public for path in expand(tree)]
        paths += [tuple(path.split("::")) for path in QUALIFIED.findall(USE.sub("", code))]
        return {self.files[self.home(module, path)] for path in paths} - {self.files[module]}


for crate in (Crate(Path(root)) for root in ["src/lib.rs", "src/bin/sumgrid/main.rs", "python/src/lib.rs"]):
    try:
        graphlib.TopologicalSorter({file: crate.imports(module) for module, file in crate.files.items()}).prepare()
    except graphlib.CycleError as error:
        sys.exit("these files import each other in a circle: " + " <- ".join(map(str, error.args[1])))
print("no files import each other in a circle")
