"""Compiling with numba, and keeping the result between runs."""

import hashlib
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

import games.engine
from games.bots import bits, payoffs, position
from games.bots.basic import bidding, burying, ducking, playing, rondo, taking

Function = TypeVar("Function", bound=Callable[..., Any])

WORD_BITS = 64
DIGEST_LENGTH = 16


def cache_folder(sources: list[Path]) -> Path | None:
    """A writable folder that belongs to this exact source, or None if there is none.

    numba notices a change only in a function's own file, yet it builds in the constants and
    functions of other files too.
    """
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or Path.home() / ".cache" / "zole"
        folder = Path(root) / digest[:DIGEST_LENGTH]
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None


_PACKAGES = (Path(bits.__file__).parent, Path(games.engine.__file__).parent)
_CACHE = cache_folder([path for package in _PACKAGES for path in package.rglob("*.py")])


def compiled(signature: str | None = None) -> Callable[[Function], Function]:
    """Compile a function that Python calls.

    One that calls itself needs its signature, and must pass itself no literal: numba would cache
    a call to a version that does not exist, and the next process to load it would crash.
    """

    def compile_function(function: Function) -> Function:
        # numba reads the folder as it decorates.
        setattr(numba.config, "CACHE_DIR", str(_CACHE or ""))  # noqa: B010
        options = {
            "cache": _CACHE is not None,
            "nogil": True,
            "no_cfunc_wrapper": True,
            "_nrt": False,
        }
        return cast(Function, cast(Any, numba.njit)(signature, **options)(function))

    return compile_function


def inner(function: Function) -> Function:
    """Let compiled code call a function, which stays plain Python for everyone else."""
    cast(Any, register_jitable)(no_cfunc_wrapper=True, forceinline=True)(function)
    return function


def _share(*modules: ModuleType) -> None:
    """Let compiled code call the functions of modules that do not import numba themselves."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _INSTRUCTIONS:
                inner(function)


def _count_ones(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


def _highest_one(builder: Any, word: Any) -> Any:
    zeros = builder.ctlz(word, cgutils.false_bit)
    length = builder.sub(word.type(WORD_BITS), zeros)
    return builder.lshr(builder.shl(word.type(1), length), word.type(1))


def _use_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    def typed(typing_context: Any, cards: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, words: emit(builder, *words)

    instruction = cast(Any, intrinsic)(typed)
    cast(Any, overload)(function)(lambda cards: lambda cards: instruction(cards))


# numba knows neither int.bit_count nor int.bit_length, but the processor has both.
_INSTRUCTIONS = {bits.count: _count_ones, bits.strongest: _highest_one}
for _function, _emit in _INSTRUCTIONS.items():
    _use_instruction(_function, _emit)
_share(bits, position, payoffs, bidding, burying, ducking, playing, rondo, taking)
