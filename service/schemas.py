"""Response schemas, made from the result dataclasses so that HTTP and the library cannot differ."""

import dataclasses
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAliasType, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields, validate

_SIMPLE: dict[object, type[fields.Field[Any]]] = {
    str: fields.String,
    int: fields.Integer,
    float: fields.Float,
    bool: fields.Boolean,
}


@cache
def schema_of(result: type) -> type[Schema]:
    """The schema whose `dump` equals `dataclasses.asdict`."""
    members = {name: _field(hint) for name, hint in get_type_hints(result).items()}
    return type(f"{result.__name__}Schema", (Schema,), members)


def _field(hint: Any, allow_none: bool = False) -> fields.Field[Any]:
    if isinstance(hint, TypeAliasType):
        return _field(hint.__value__, allow_none)
    options: dict[str, Any] = {"required": True, "allow_none": allow_none}
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        (present,) = set(parts) - {NoneType}
        return _field(present, allow_none=True)
    if origin is Literal:
        return fields.String(validate=validate.OneOf(parts), **options)
    if origin is list:
        return fields.List(_field(parts[0]), **options)
    if origin is dict:
        return fields.Dict(values=_field(parts[1]), **options)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return fields.Nested(schema_of(hint), **options)
    return _SIMPLE[hint](**options)
