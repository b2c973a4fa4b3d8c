"""What a request's query may say."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from flask import g, request
from marshmallow import Schema, ValidationError, fields, pre_load, validate

from brushprint.images import Region

Arguments: TypeAlias = dict[str, Any]


def optional_text(description: str, **options: Any) -> fields.String:
    return fields.String(load_default=None, metadata={"description": description}, **options)


def choice(description: str, *choices: str) -> fields.String:
    """One of `choices`; the first unless the query says otherwise."""
    return fields.String(
        load_default=choices[0],
        validate=validate.OneOf(choices),
        metadata={"description": description},
    )


def whole_number(description: str, default: int, least: int, most: int) -> fields.Integer:
    return fields.Integer(
        load_default=default,
        validate=validate.Range(least, most),
        metadata={"description": description},
    )


class RegionField(fields.Field[Region]):
    def _deserialize(self, value: str, *_: Any, **__: Any) -> Region:
        return Region.parse(value)


class Query(Schema):
    @pre_load
    def tidy(self, query: Mapping[str, str], **_: Any) -> dict[str, str]:
        """A form sends `style=` for a box that was left empty."""
        g.query_names = self.fields.keys()  # An upload must not hold them, where they are not read.
        if repeated := [name for name, values in request.args.lists() if len(set(values)) > 1]:
            raise ValidationError({name: ["Give it once."] for name in repeated})
        return {name: value for name, value in query.items() if value.strip()}


class PictureQuery(Query):
    region = RegionField(
        load_default=None,
        metadata={
            "type": "string",
            "pattern": r"^\d+,\d+,\d+,\d+$",
            "description": "`x,y,width,height` in pixels of the upright picture. "
            "Without it, the painted area where that is clear, or else the whole.",
        },
    )


class ModelQuery(PictureQuery):
    model = optional_text("A name from /v1/models. Without it, the default model.")
