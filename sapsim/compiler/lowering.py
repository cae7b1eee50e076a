"""Teach numba the records of `sapsim.compiler.records`, through its public extension API.

In compiled code a record, or an array inside one, is a bare address, and every integer is 64 bits.
"""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from sapsim.compiler import records
from sapsim.compiler.records import FIELDS, Field, Record

_BYTE, _LONG = ir.IntType(8), ir.IntType(64)
_ADDRESS = _BYTE.as_pointer()
_FLOATS = {ctypes.c_double: ir.DoubleType(), ctypes.c_float: ir.FloatType()}


class _Address(types.Type):  # type: ignore[misc]
    def __init__(self, item: type) -> None:
        self.item = item
        super().__init__(f"{type(self).__name__}.{item.__module__}.{item.__name__}")


class RecordType(_Address):
    pass


class ArrayType(_Address):
    pass


class ClassType(types.Dummy):  # type: ignore[misc]
    """A record class, as an argument of `record_at` or `size_of`."""

    def __init__(self, item: type) -> None:
        self.item = item
        super().__init__(f"class.{item.__module__}.{item.__name__}")


class _AddressModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _ADDRESS)


register_model(RecordType)(_AddressModel)
register_model(ArrayType)(_AddressModel)
register_model(ClassType)(models.OpaqueModel)
typeof_impl.register(type(Record))(lambda cls, _: ClassType(cls) if cls in FIELDS else None)


def _type_of(item: Any) -> Any:
    numbers = {ctypes.c_bool: types.boolean} | dict.fromkeys(_FLOATS, types.float64)
    return RecordType(item) if item in FIELDS else numbers.get(item, types.int64)


def _field_type(owner: type, field: Field) -> Any:
    if field.is_pointer:
        return RecordType(records.pointee(owner, field))
    return ArrayType(field.item) if field.is_array else _type_of(field.item)


def _cell(builder: Any, place: Any, item: Any) -> Any:
    stored = _FLOATS.get(item) or ir.IntType(8 * ctypes.sizeof(item))
    return builder.bitcast(place, stored.as_pointer())


def _load(builder: Any, place: Any, item: Any) -> Any:
    if item in FIELDS:
        return place
    value = builder.load(_cell(builder, place, item))
    if item is ctypes.c_bool:
        return builder.icmp_unsigned("!=", value, _BYTE(0))
    return builder.fpext(value, ir.DoubleType()) if item in _FLOATS else builder.sext(value, _LONG)


def _store(context: Any, builder: Any, place: Any, item: Any, value: Any, given: Any) -> None:
    cell, value = _cell(builder, place, item), context.cast(builder, value, given, _type_of(item))
    if item is ctypes.c_bool:
        value = builder.zext(value, _BYTE)
    elif item in _FLOATS:
        value = builder.fptrunc(value, _FLOATS[item])
    else:
        value = builder.trunc(value, ir.IntType(8 * ctypes.sizeof(item)))
    builder.store(value, cell)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, owner: RecordType, name: str) -> Any:
        field = FIELDS[owner.item].get(name)
        return field and _field_type(owner.item, field)


def _get_field(context: Any, builder: Any, owner: RecordType, value: Any, name: str) -> Any:
    field = FIELDS[owner.item][name]
    place = builder.gep(value, [_LONG(field.offset)], inbounds=True)
    if field.is_pointer:
        return builder.load(builder.bitcast(place, _ADDRESS.as_pointer()))
    return place if field.is_array else _load(builder, place, field.item)


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    field = FIELDS[signature.args[0].item][name]
    place = builder.gep(arguments[0], [_LONG(field.offset)], inbounds=True)
    if field.is_pointer:
        builder.store(arguments[1], builder.bitcast(place, _ADDRESS.as_pointer()))
    else:
        _store(context, builder, place, field.item, arguments[1], signature.args[1])


lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)


def _define(function: Any, takes: tuple[Any, ...], gives: Any, emit: Any) -> None:
    """Give compiled code a form of `function` for arguments of these classes of type."""

    def typed(*given: Any) -> Any:
        return gives(*given) if all(map(isinstance, given, takes)) else None

    typers = (lambda a: typed(a), lambda a, b: typed(a, b), lambda a, b, c: typed(a, b, c))
    type_callable(function)(lambda _: typers[len(takes) - 1])
    lower_builtin(function, *takes)(emit)


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    offset = builder.mul(index, _LONG(ctypes.sizeof(signature.args[0].item)))
    return builder.gep(arguments[0], [offset], inbounds=True)


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _load(builder, _item(context, builder, signature, arguments), signature.args[0].item)


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    place, (array, _, given) = _item(context, builder, signature, arguments), signature.args
    _store(context, builder, place, array.item, arguments[2], given)
    return context.get_dummy_value()


def _size(signature: Any) -> Any:
    return _LONG(ctypes.sizeof(signature.args[0].item))


def _copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    size = min(ctypes.sizeof(each.item) for each in signature.args)
    cgutils.raw_memmove(builder, arguments[0], arguments[1], _LONG(size), 1)
    return context.get_dummy_value()


def _copy_type(one: RecordType, other: RecordType) -> Any:
    related = issubclass(one.item, other.item) or issubclass(other.item, one.item)
    return types.none if related else None


def _clear(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], _size(signature), 0)
    return context.get_dummy_value()


def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    number = ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [_ADDRESS, number, number, number])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    builder.call(function, [arguments[0], number(0), number(3), number(1)])  # data, to be read
    return context.get_dummy_value()


def _wrapped_product(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    given = zip(arguments, signature.args, strict=True)
    one, other = (context.cast(builder, value, kind, types.int64) for value, kind in given)
    return builder.and_(builder.mul(one, other), _LONG((1 << 63) - 1))


def _lowest_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    bits = context.cast(builder, arguments[0], signature.args[0], types.int64)
    return builder.cttz(bits, cgutils.true_bit)


def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    shape = ir.FunctionType(ir.VoidType(), [_LONG])
    builder.call(builder.inttoptr(arguments[0], shape.as_pointer()), [arguments[1]])
    return context.get_dummy_value()


def _as_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    number = context.cast(builder, arguments[-1], signature.args[-1], types.int64)
    return builder.inttoptr(number, _ADDRESS)


def _compare(how: str) -> Any:
    """With a second record, or else with none."""
    return lambda _, builder, __, given: builder.icmp_unsigned(how, *(*given, _ADDRESS(None))[:2])


_INDEX = (ArrayType, types.Integer)
_define(operator.getitem, _INDEX, lambda array, _: _type_of(array.item), _get_item)
_define(operator.setitem, (*_INDEX, types.Type), lambda *_: types.none, _set_item)
_define(bool, (RecordType,), lambda _: types.boolean, _compare("!="))
_define(operator.not_, (RecordType,), lambda _: types.boolean, _compare("=="))
lower_builtin(operator.is_, RecordType, RecordType)(_compare("=="))
_define(records.size_of, (ClassType,), lambda _: types.int64, lambda _, __, sig, ___: _size(sig))
_define(
    records.address,
    (RecordType,),
    lambda _: types.int64,
    lambda _, builder, __, given: builder.ptrtoint(given[0], _LONG),
)
_define(records.record_at, (ClassType, types.Integer), lambda c, _: RecordType(c.item), _as_address)
_define(records.words_at, (types.Integer,), lambda _: ArrayType(ctypes.c_int64), _as_address)
_define(records.copy, (RecordType, RecordType), _copy_type, _copy)
_define(records.clear, (RecordType,), lambda _: types.none, _clear)
_define(records.prefetch, (RecordType,), lambda _: types.none, _prefetch)
_define(records.wrapped_product, (types.Integer,) * 2, lambda *_: types.int64, _wrapped_product)
_define(records.call, (types.Integer,) * 2, lambda *_: types.none, _call)
_define(records.lowest_bit, (types.Integer,), lambda _: types.int64, _lowest_bit)
