"""Exercises, and the grading of answers to them. Every right answer is computed by the simulator.

    exercise = Exercise.from_files(files)        # the author's folder; runs nothing
    variant = make_variant(exercise, seed)       # one student's copy; runs the simulator. Store `variant.to_json()`
    instance = instantiate(exercise, variant)    # runs nothing, so a page can call it
    for part in instance.parts:                  # one or more; `part.question` is all that the student is asked
        ...
    answer = Answer({part.id: PartAnswer(text="a\\nb")})
    check_answer(instance, answer)               # runs nothing; raises `AnswerError`, which costs no attempt
    verdict = grade(instance, answer)            # one `PartResult` for each part
    verdict.with_marks({"why": 0.5})             # the same, once staff have marked what was waiting for them

| `part.kind`    | `part.question`      | `PartAnswer`                                                         |
|----------------|----------------------|----------------------------------------------------------------------|
| predict-output | `PredictionQuestion` | `text`, a line each; `blanks["queues"]`, one for each line, if asked |
| all-outputs    | `OutputsQuestion`    | `blanks`                                                             |
| pool-timeline  | `TimelineQuestion`   | `blanks`                                                             |
| transfer       | `TransferQuestion`   | `blanks`                                                             |
| quiz           | `QuizQuestion`       | `blanks`                                                             |
| code           | `CodeQuestion`       | `files`; `blanks` for the env values that are open                   |
| written        | `WrittenQuestion`    | `text`                                                               |

`question.blanks` lists every `Blank` of a question, and `PartAnswer.blanks` holds what was put in each, by its id.

`run_scenarios` runs code without grading it. `Feedback.replay` names the run that shows a mistake, and
`replayed_program` gives its program.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.public import *  # noqa: F403
else:

    def __getattr__(name):
        """They are loaded on first use, so that `looplab submit` can read an answer without loading the simulator."""
        if name.startswith("_") or find_spec(f"grader.{name}"):  # as in `from grader import credit`
            raise AttributeError(name)
        return globals().setdefault(name, getattr(import_module("grader.public"), name))
