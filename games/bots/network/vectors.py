"""Rows of 64 floats as single values, for compiled code only.

A sum of rows then stays in the processor's registers, which numba's own loops do not manage.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

WIDTH = 64
FLOAT_BYTES = 4
CACHE_LINE_BYTES = 64

_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)


class VectorType(types.Type):
    pass


_vector = cast(Any, VectorType)("vector")
cast(Any, register_model)(VectorType)(
    lambda manager, kind: cast(Any, models.PrimitiveModel)(manager, kind, _LANES)
)


def new_rows(count: int) -> Floats:
    """Zeros that start on a cache line."""
    spare = np.zeros(count * WIDTH + CACHE_LINE_BYTES, np.float32)
    start = -spare.ctypes.data % CACHE_LINE_BYTES // FLOAT_BYTES
    return spare[start : start + count * WIDTH].reshape(count, WIDTH)


def _instruction(result: Any, *parameters: Any) -> Callable[[Any], Any]:
    """Make a function that emits LLVM callable from compiled code, with these types."""

    def define(emit: Any) -> Any:
        def typed(*_: Any) -> Any:
            return result(*parameters), lambda _, builder, __, values: emit(builder, *values)

        # numba reads the number of parameters from the function.
        by_count = (
            lambda context: typed(),
            lambda context, a: typed(),
            lambda context, a, b: typed(),
            lambda context, a, b, c: typed(),
        )
        return cast(Any, intrinsic)(by_count[len(parameters)])

    return define


_rows = numba.float32[:, ::1]
# An array's fields: meminfo, parent, nitems, itemsize, data, shape and strides.
_DATA_FIELD = 4


def _address(builder: Any, rows: Any, row: Any) -> Any:
    return builder.gep(
        builder.bitcast(builder.extract_value(rows, _DATA_FIELD), _LANES.as_pointer()), [row]
    )


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, order)


@_instruction(_vector)
def zeros(builder: Any) -> Any:
    return _ZEROS


@_instruction(_vector, _rows, numba.int64)
def load(builder: Any, rows: Any, row: Any) -> Any:
    return builder.load(_address(builder, rows, row), align=FLOAT_BYTES)


@_instruction(numba.void, _rows, numba.int64, _vector)
def store(builder: Any, rows: Any, row: Any, vector: Any) -> Any:
    builder.store(vector, _address(builder, rows, row), align=FLOAT_BYTES)
    return ir.Constant(cgutils.voidptr_t, None)


@_instruction(_vector, _vector, numba.float32, _vector)
def add_scaled(builder: Any, total: Any, scale: Any, vector: Any) -> Any:
    scales = _shuffled(
        builder, builder.insert_element(_ZEROS, scale, cgutils.int32_t(0)), [0] * WIDTH
    )
    return builder.fadd(total, builder.fmul(scales, vector, flags=["contract"]), flags=["contract"])


@_instruction(_vector, _vector, _vector)
def where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, _ZEROS), vector, _ZEROS)


@_instruction(numba.int64, _vector)
def positives(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is above zero."""
    return builder.bitcast(builder.fcmp_ordered(">", vector, _ZEROS), ir.IntType(WIDTH))


@_instruction(numba.uint64, numba.int64)
def first_lane(builder: Any, lanes: Any) -> Any:
    return builder.cttz(lanes, cgutils.true_bit)


@_instruction(numba.float32, _vector, _vector)
def dot(builder: Any, one: Any, other: Any) -> Any:
    sums = builder.fmul(one, other)
    while half := sums.type.count // 2:
        low, high = (_shuffled(builder, sums, [*range(at, at + half)]) for at in (0, half))
        sums = builder.fadd(low, high)
    return builder.extract_element(sums, cgutils.int32_t(0))
