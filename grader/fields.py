"""The fields of exercise.yaml that do not depend on the kind."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints, WithJsonSchema

from grader.document import Fields
from grader.material import Access
from grader.misconceptions import Misconception
from grader.parameters import Parameter
from simulator.generator import DIFFICULTIES
from simulator.program import MAX_CORES

MAX_PARTS = 12

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=50)]
#: Text that an author may well write without quotes.
Scalar = Annotated[Text, WithJsonSchema({"type": ["string", "number", "boolean"]})]
EnvValue = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Weight = Annotated[float, Field(gt=0, le=1000)]
Cores = Annotated[int, Field(ge=1, le=MAX_CORES)]
Hints = Annotated[tuple[Text, ...], Field(max_length=10, description="Markdown, shown one at a time on request.")]


class Variation(Fields):
    """What differs from student to student."""

    parameters: dict[Slug, Parameter] = Field(
        default={}, description="Each is drawn for a student, and replaces `<<name>>`."
    )
    generated: bool = Field(default=False, description="Make a new program for each variant, of this `difficulty`.")
    difficulty: int = Field(default=3, ge=DIFFICULTIES[0], le=DIFFICULTIES[-1], description="From 1, easy, to 5.")


class Reason(Fields):
    """Why an answer in `wrong/` fails."""

    why: Text = Field(description="What is wrong with it, for other authors.")
    told: Scalar = Field(description="Words that the feedback on one of its failures must hold.")
    misconception: Misconception | None = Field(default=None, description="A tag that its verdict must carry.")


class Heading(Fields):
    title: Title = Field(description="What students see in the list of exercises.")
    topic: Slug = Field(description="Any slug, such as `timers`.")
    hints: Hints = ()
    wrong: dict[str, Reason] = Field(default={}, description="Why answers fail, by their path inside `wrong/`.")


class Setting(Fields):
    """How the program runs. A part inherits these from its exercise."""

    entry: str | None = Field(
        default=None, description="The file that Node starts: main.js, main.mjs or main.cjs by default."
    )
    env: dict[str, EnvValue] = Field(default={}, description="The program's environment variables.")
    cores: Cores = Field(default=4, description="The simulated machine's cores.")
    files: dict[str, Access] = Field(default={}, description="The files that students may not change, or may not see.")


class Parts(Setting):
    parts: tuple[dict[str, Any], ...] = Field(min_length=1, max_length=MAX_PARTS)


class PartHeading(Fields):
    id: Slug = Field(description="Names the part in answers, and its folders in solution/, alternatives/ and wrong/.")
    title: Title | None = None
    prompt: str = Field(default="", description="The part's question, in Markdown.")
    weight: Weight = Field(default=1, description="Its share of the score, against the other parts.")
    hints: Hints = ()
    explanation: str = Field(
        default="", description="The worked answer, in Markdown. Staff mark a written part against it."
    )
