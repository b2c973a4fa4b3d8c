"""What a request's query may say."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import g, request
from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate

from brushprint.images import Region
from brushprint.images.corners import Corners

type Arguments = dict[str, Any]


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


class Parsed[T](fields.Field[T]):
    """Optional text that the library reads, and whose faults it names."""

    def __init__(self, parse: Callable[[str], T], **schema: str) -> None:
        super().__init__(load_default=None, metadata={"type": "string", **schema})
        self._parse = parse

    def _deserialize(self, value: str, *_: Any, **__: Any) -> T:
        return self._parse(value)


class Query(Schema):
    """Refuses what it does not know: a misspelt `model` must not get the default's verdict."""

    @pre_load
    def tidy(self, query: Mapping[str, str], **_: Any) -> dict[str, str]:
        """Check the names, then drop blanks: a form sends `style=` for a box left empty."""
        g.query_names = self.fields.keys()  # For the remedy, if an upload holds one of them.
        known = ", ".join(f"`{name}`" for name in self.fields) or "none"
        faults = {
            name: [
                "Give it once." if name in self.fields else f"Unknown; this route takes {known}."
            ]
            for name, values in request.args.lists()
            if len(values) > 1 or name not in self.fields
        }
        if faults:
            raise ValidationError(faults)
        return {name: value for name, value in query.items() if value.strip()}


class PictureQuery(Query):
    region = Parsed(
        Region.parse,
        pattern=r"^\d+,\d+,\d+,\d+$",
        description="`x,y,width,height` in pixels of the upright picture. "
        "Without it, the painted area where that is clear, or else the whole.",
    )
    corners = Parsed(
        Corners.parse,
        pattern=r"^\d+(,\d+){7}$",
        description="`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work's top left corner, "
        "in place of `region` for a work seen at an angle.",
    )

    @post_load
    def merge_areas(self, query: Arguments, **_: Any) -> Arguments:
        """A view finds either in `region`, as the library's methods take them."""
        corners = query.pop("corners")
        if corners and query["region"]:
            raise ValidationError({"corners": ["Give either these or `region`, not both."]})
        return query | {"region": corners or query["region"]}


class ModelOnlyQuery(Query):
    model = optional_text("A name from /v1/models. Without it, the default model.")


class ModelQuery(ModelOnlyQuery, PictureQuery):
    pass
