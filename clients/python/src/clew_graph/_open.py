import os
import shutil
from collections.abc import Mapping, Sequence
from typing import TypedDict, Unpack

from ._errors import ClewError
from ._methods import Memory, Project
from ._server import Server

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    command: StrPath | Sequence[StrPath] | None
    data_dir: StrPath | None
    tenant: str | None
    graph: str | None
    falkor_url: str | None
    read_only: bool


class MemoryOptions(Options, total=False):
    ephemeral: bool
    machine: str | None


class ProjectOptions(Options, total=False):
    max_tokens: int | None
    top_k: int | None
    max_hops: int | None
    cache_size: int | None
    persist_path: StrPath | None
    rules_path: StrPath | None
    scopes_path: StrPath | None


SWITCHES = {"read_only": "--read-only", "ephemeral": "--ephemeral"}
VARIABLES = {
    "root": "CLEW_PROJECT_ROOT",
    "tenant": "CLEW_TENANT",
    "graph": "CLEW_GRAPH",
    "falkor_url": "CLEW_FALKOR_URL",
    "machine": "CLEW_MACHINE",
    "max_tokens": "CLEW_MAX_TOKENS",
    "top_k": "CLEW_TOP_K",
    "max_hops": "CLEW_MAX_HOPS",
    "cache_size": "CLEW_CACHE_SIZE",
    "persist_path": "CLEW_PERSIST_PATH",
    "rules_path": "CLEW_RULES_PATH",
    "scopes_path": "CLEW_SCOPES_PATH",
}


def open_project(root: StrPath, **options: Unpack[ProjectOptions]) -> Project:
    """The code in the folder `root`. The first call indexes it if need be, and every call sees the files as they are."""
    _refuse_unknown(options, ProjectOptions.__optional_keys__)
    if not os.path.isdir(root):
        raise ClewError("NOT_FOUND", f"{os.fspath(root)} is not a folder. Give the folder of a project.")
    folder = os.path.realpath(root)
    return Project(_start(options, folder), folder)


def open_memory(**options: Unpack[MemoryOptions]) -> Memory:
    """A graph memory. What the options leave out comes from the environment, as it does for the command line."""
    _refuse_unknown(options, MemoryOptions.__optional_keys__)
    return Memory(_start(options, None), None)


def _refuse_unknown(options: Mapping[str, object], known: frozenset[str]) -> None:
    if unknown := options.keys() - known:
        raise TypeError(f"There is no option {min(unknown)!r}. The options are: {', '.join(sorted(known))}.")


def _start(options: Options, root: str | None) -> Server:
    given = {name: value for name, value in {**options, "root": root}.items() if value is not None}
    flags = [flag for name, flag in SWITCHES.items() if given.get(name)]
    if "data_dir" in given:
        flags.append(f"--data-dir={_text(given['data_dir'])}")
    variables = {variable: _text(given[name]) for name, variable in VARIABLES.items() if name in given}
    command = options.get("command") or "clew"
    program, *arguments = map(_text, [command] if isinstance(command, str | os.PathLike) else command)
    # On Windows, only `which` finds the `clew.cmd` that npm installs.
    found = shutil.which(program)
    if found is None:
        raise ClewError("NOT_FOUND", f'There is no program "{program}". Put clew on the PATH, or pass command=.')
    return Server([found, *arguments, "serve", "--mcp", *flags], {**os.environ, **variables})


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
