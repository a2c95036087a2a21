"""What a program may rely on besides the REST API: the libraries' names, the command and the settings.

A surface gives each of these a list of facts. A later version may add to them, but for those that begin
with "needs", which it may only drop.
"""

import ast
import inspect
import json
import re
import textwrap
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import get_origin

import click

from ringside import cli, engine, geo, gyges, race, settings

FOLDER = Path(__file__).parent / "surfaces"
OPERATORS = {
    "__bool__",
    "__call__",
    "__contains__",
    "__getitem__",
    "__iter__",
    "__len__",
    "__lt__",
    "__str__",
}


def current():
    things = [*_libraries(), *_commands(cli.main, "ringside"), *_settings()]
    return dict(sorted((name, list(facts)) for name, facts in things))


def write(version):
    lines = (f" {json.dumps(name)}: {json.dumps(facts)}" for name, facts in current().items())
    with (FOLDER / f"{version}.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


def released(version):
    return json.loads((FOLDER / f"{version}.json").read_text("utf-8"))


def breaks(then, now):
    for name, facts in then.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        yield from (
            f"{name} no longer {f}" for f in facts if f not in now[name] and not f.startswith("needs")
        )
        yield from (f"{name} now {f}" for f in now[name] if f not in facts and f.startswith("needs"))


def _libraries():
    for library in (engine, geo, gyges, race):
        for name in library.__all__:
            thing, path = getattr(library, name), f"{library.__name__}.{name}"
            if inspect.isclass(thing):
                yield from _class(thing, path)
            else:
                yield path, _use(thing)


def _class(cls, path):
    errors = [f"is caught as {base.__name__}" for base in cls.__mro__[1:] if issubclass(base, Exception)]
    # An enum's arguments are the standard library's, and differ between versions of Python.
    yield path, errors + ([] if issubclass(cls, Enum) else list(_arguments(cls)))
    own = [base for base in cls.__mro__ if base.__module__.startswith("ringside.")]
    for name in {name for base in own for name in _members(base) if name[0] != "_" or name in OPERATORS}:
        member = getattr(cls, name, None)
        yield (
            f"{path}.{name}",
            [f"has the value {member.value!r}"]
            if isinstance(member, Enum) and issubclass(cls, Enum)
            else _use(member),
        )


def _members(cls):
    yield from (*vars(cls), *inspect.get_annotations(cls), *getattr(cls, "__members__", ()))
    # Attributes that only the constructor names. A dataclass's constructor, or a compiled one, has no source.
    with suppress(KeyError, OSError, TypeError):
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(vars(cls)["__init__"])))):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                yield node.attr


def _use(thing):
    return ["is called", *_arguments(thing)] if callable(thing) and not get_origin(thing) else ["is read"]


def _arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        # The constructor is a built-in class's.
        return
    public = (each for each in parameters if each.name != "self" and each.name[0] != "_")
    for place, each in enumerate(public, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"takes any {each.kind.description} arguments"
            continue
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"takes {each.name}="
        if each.kind is not each.KEYWORD_ONLY:
            yield f"takes {each.name} in place {place}"
        if each.default is each.empty:
            yield f"needs {each.name}"


def _commands(command, path):
    facts = []
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = (
            [f"argument {arguments.index(each) + 1}"]
            if each in arguments
            else each.opts + each.secondary_opts
        )
        values = "none" if getattr(each, "is_flag", False) else "any number" if each.nargs < 0 else each.nargs
        facts += [f"takes {name} (values: {values})" for name in names]
        facts += [f"takes {names[0]} {choice}" for choice in getattr(each.type, "choices", ())]
        facts += [f"takes {names[0]} repeatedly"] * each.multiple + [f"needs {names[0]}"] * each.required
    yield path, facts
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _settings():
    for name in set(re.findall(r"RINGSIDE_[A-Z_]+", inspect.getsource(settings))):
        # A name that is only mentioned changes nothing. A real setting takes this value, or refuses it.
        with suppress(settings.SettingsError):
            if settings.read_settings({name: "anything"}) == settings.read_settings({}):
                continue
        yield name, []
