"""Runs inside the sandbox: sets the limits, then runs the code, or its tests, read from stdin."""

import ast
import importlib
import inspect
import json
import resource
import runpy
import sys
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

LIMITS = {
    resource.RLIMIT_AS: 512 << 20,
    resource.RLIMIT_NPROC: 16,
    resource.RLIMIT_FSIZE: 16 << 20,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CORE: 0,
}


def as_case(function: Callable[[], Any]) -> unittest.TestCase:
    def call() -> None:
        result = function()
        if inspect.iscoroutine(result):
            importlib.import_module("asyncio").run(result)

    call.__name__ = function.__name__
    return unittest.FunctionTestCase(call)


def cases(names: dict[str, Any]) -> Iterator[unittest.TestCase | unittest.TestSuite]:
    for name, value in names.items():
        if inspect.isclass(value) and issubclass(value, unittest.TestCase):
            yield unittest.defaultTestLoader.loadTestsFromTestCase(value)
        elif inspect.isclass(value) and name.startswith("Test"):
            yield from (as_case(getattr(value(), m)) for m in dir(value) if m.startswith("test"))
        elif inspect.isfunction(value) and name.startswith("test"):
            yield as_case(value)


def run_tests(source: str) -> None:
    Path("test_solution.py").write_text(source)
    try:
        given = {k: v for k, v in vars(importlib.import_module("solution")).items() if not k.startswith("__")}
        names = {"__name__": "test_solution", **given}
        exec(compile(source, "test_solution.py", "exec"), names)  # noqa: S102 - running the tests is the job, inside the sandbox
    except SystemExit:
        sys.exit("The program exited before its tests ran: put the exit under if __name__ == '__main__'.")
    suite = unittest.TestSuite(cases({k: v for k, v in names.items() if given.get(k) is not v}))
    if suite.countTestCases():
        sys.exit(not unittest.TextTestRunner().run(suite).wasSuccessful())
    plain = [s for s in ast.parse(source).body if not isinstance(s, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.If))]
    if not any(isinstance(node, ast.Assert) for statement in plain for node in ast.walk(statement)):
        sys.exit("No tests were found: write functions whose names start with test_.")
    print("Every assert held.")


def main() -> None:
    for limit, most in LIMITS.items():
        resource.setrlimit(limit, (most, most))
    program = json.load(sys.stdin)
    Path("solution.py").write_text(program["code"])
    sys.path.insert(0, "/tmp")
    if program.get("tests", "").strip():
        run_tests(program["tests"])
    else:
        runpy.run_path("solution.py", run_name="__main__")


main()
