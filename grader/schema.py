"""The JSON Schema of exercise.yaml, for editors. `python -m grader.schema` prints exercise.schema.json."""

import json
from typing import Any

from pydantic import create_model
from pydantic.json_schema import models_json_schema

from grader.fields import Heading, PartHeading, Parts, Variation
from grader.kinds import KINDS

_PLACEHOLDER = {"type": "string", "pattern": "<<.+>>"}


def exercise_schema() -> str:
    kinds = KINDS.values()
    wholes = [create_model(f"{kind.__name__}Exercise", __base__=(kind, Variation, Heading)) for kind in kinds]
    wholes.append(create_model("ExerciseWithParts", __base__=(Parts, Variation, Heading)))
    parts = [create_model(f"{kind.__name__}Part", __base__=(kind, PartHeading)) for kind in kinds]
    references, schema = models_json_schema([(model, "validation") for model in (*wholes, *parts)])
    definitions = schema["$defs"]
    definitions["ExerciseWithParts"]["properties"]["parts"]["items"] = {
        "oneOf": [references[model, "validation"] for model in parts]
    }
    top = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Looplab exercise"}
    choices = [references[model, "validation"] for model in wholes]
    lines = [f"{json.dumps(name)}: {json.dumps(_for_editors(each))}" for name, each in definitions.items()]
    return json.dumps(top | {"oneOf": choices})[:-1] + ', "$defs": {\n' + ",\n".join(lines) + "\n}}"


def _for_editors(schema: Any) -> Any:
    """Without the titles that only repeat a name, and with a parameter allowed wherever a number is."""
    if isinstance(schema, list):
        return list(map(_for_editors, schema))
    if not isinstance(schema, dict):
        return schema
    kept = {key: _for_editors(value) for key, value in schema.items() if key != "title" or not isinstance(value, str)}
    if kept.get("type") not in ("integer", "number"):
        return kept
    about = {key: kept.pop(key) for key in ("description", "default") if key in kept}
    return {"anyOf": [kept, _PLACEHOLDER], **about}


if __name__ == "__main__":
    print(exercise_schema())
