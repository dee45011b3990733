"""Fail if the files of a crate import each other in a circle, as docs/layout.md promises that none do.

A name counts for the file that defines it, so a `pub use` that only passes it on is no import.
Tests may import anything.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^\s*(?:pub(?:\([a-z ]+\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super|self)(?:::\w+)+")
NOT_CODE = re.compile(r'//.*|"(?:[^"\\]|\\[\s\S])*"|\'"\'')


def paths_in(tree: str) -> Iterator[tuple[str, Module]]:
    """Each name that a `use` brings in, with its path."""
    if braces := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        items = [braces[1] + item.strip() for item in braces[2].split(",") if item.strip()]
        yield from paths_in(tree[: braces.start()] + ",".join(items) + tree[braces.end() :])
        return
    for item in tree.split(","):
        path, _, alias = item.strip().partition(" as ")
        steps = tuple(path.removesuffix("::self").split("::"))
        yield alias or steps[-1], steps


class Crate:
    def __init__(self, source: Path) -> None:
        self.code: dict[Module, str] = {}
        for file in source.rglob("*.rs"):
            steps = file.relative_to(source).with_suffix("").parts
            if "tests" not in steps and file.name != "main.rs":
                text = NOT_CODE.sub("", file.read_text(encoding="utf-8"))
                module = steps[:-1] if steps[-1] in ("mod", "lib") else steps
                self.code[module] = text.split("#[cfg(test)]\nmod tests {")[0]
        self.names = {
            module: dict(name for tree in USE.findall(code) for name in paths_in(tree))
            for module, code in self.code.items()
        }

    def definer(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `path` means in `module`; None if another crate does."""
        here = module
        for number, step in enumerate(path):
            if step in ("crate", "super", "self"):
                here = {"crate": (), "super": here[:-1], "self": here}[step]
            elif (*here, step) in self.code:
                here = (*here, step)
            elif (onward := self.names.get(here, {}).get(step)) and onward[0] != step:
                return self.definer(here, onward + path[number + 1 :])
            else:
                return here if number > 0 else None
        return here

    def imports(self, module: Module) -> set[Module]:
        body = USE.sub("", self.code[module])
        paths = [tuple(path.split("::")) for path in INLINE_PATH.findall(body)]
        children = [(it[-1], it[-1:]) for it in self.code if it and it[:-1] == module]
        for name, path in [*self.names[module].items(), *children]:
            is_a_module = (self.definer(module, path) or ())[-1:] == path[-1:]
            if is_a_module:
                paths += [(*path, item) for item in re.findall(rf"\b{name}::(\w+)", body)]
            elif name == "*" or re.search(rf"\b{name}\b", body):
                paths.append(path)
        definers = (self.definer(module, path) for path in paths)
        return {it for it in definers if it is not None and it != module}


def circles(crates: Path) -> Iterator[str]:
    for source in sorted(crates.glob("*/src")):
        crate = Crate(source)
        graph = {module: crate.imports(module) for module in crate.code}
        while True:
            try:
                graphlib.TopologicalSorter(graph).prepare()
                break
            except graphlib.CycleError as error:
                circle = error.args[1][::-1]
                yield f"{source}: " + " imports ".join("::".join(it) or "lib" for it in circle)
                graph[circle[0]].remove(circle[1])


if __name__ == "__main__":
    sys.exit("\n".join(circles(Path(sys.argv[1]))) or None)
