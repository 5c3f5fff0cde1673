"""The JSON Schema of exercise.yaml, for editors. `python -m grader.schema` prints exercise.schema.json."""

import json

from pydantic.json_schema import models_json_schema

from grader.kinds import KINDS


def exercise_schema() -> str:
    references, definitions = models_json_schema([(spec, "validation") for spec in KINDS.values()])
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Looplab exercise",
        "oneOf": list(references.values()),
        **definitions,
    }
    return json.dumps(schema, indent=2)


if __name__ == "__main__":
    print(exercise_schema())
