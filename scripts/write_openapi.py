"""Rewrite openapi.yaml from the routes and their schemas."""

import json
from pathlib import Path

import yaml

from service.app import create_app

FILE = Path(__file__).parents[1] / "openapi.yaml"


def current_document() -> str:
    spec = create_app().extensions["flask-smorest"]["apis"][""]["ext_obj"].spec
    text = json.dumps(spec.to_dict())
    return yaml.safe_dump(json.loads(text), sort_keys=False, allow_unicode=True, width=100)


if __name__ == "__main__":
    FILE.write_text(current_document(), encoding="utf-8")
