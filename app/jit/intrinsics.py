"""Machine instructions that Numba has no name for. They can be called from kernels only."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from app.jit import Bytes


def _count_ones(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), emit


def _trailing_zeros(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


def _load_eight(_: Any, data: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(data)(context, builder, arguments[0]).data
        wide = context.get_value_type(types.uint64).as_pointer()
        return builder.load(builder.bitcast(builder.gep(first, [arguments[1]]), wide), align=1)

    return types.uint64(data, types.int64), emit


def _prefetch(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(first, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        for_reading_data = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
        builder.call(
            cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"),
            [address, *for_reading_data],
        )
        return context.get_dummy_value()

    return types.void(array, types.int64), emit


def _pointer(_: Any, address: Any, element: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return types.CPointer(element.instance_type)(types.int64, element), emit


count_ones: Callable[[Any], int] = intrinsic(_count_ones)
trailing_zeros: Callable[[Any], int] = intrinsic(_trailing_zeros)

load_eight: Callable[[Bytes, int], Any] = intrinsic(_load_eight)
"""`data[at : at + 8]` as one number. All eight bytes must lie inside the array."""

prefetch: Callable[[Any, Any], None] = intrinsic(_prefetch)
"""Start loading `array[at]` into the cache."""

pointer: Callable[[int, type], Any] = intrinsic(_pointer)
"""The array at an address, to be indexed. The kernel's caller must keep that array alive."""
