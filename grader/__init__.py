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

from grader.answer import Answer, PartAnswer
from grader.answer_files import read_answer
from grader.blanks import Blank, Entry, Question
from grader.errors import AnswerError, ExerciseError, Problem, VariantError
from grader.exercise import Exercise, find_exercises
from grader.grading import check_answer, grade, grade_part, replayed_program, right_answer, run_scenarios
from grader.instance import Instance, Part, instantiate
from grader.kinds.all_outputs import Candidate, OutputsQuestion, Pair
from grader.kinds.code import CodeQuestion, OpenValue, ScenarioRun, ShownCheck, ShownScenario
from grader.kinds.pool_timeline import PoolCall, TimelineQuestion
from grader.kinds.predict_output import PredictionQuestion
from grader.kinds.quiz import QuizItem, QuizQuestion
from grader.kinds.transfer import SentValue, TransferQuestion
from grader.kinds.written import WrittenQuestion
from grader.material import ShownFile, StudentView
from grader.misconceptions import Misconception
from grader.report import Report
from grader.requests import ShownRequest
from grader.variant import Variant, make_variant
from grader.verdict import Feedback, Mark, PartResult, Replay, Status, Verdict
from grader.verification import verify

__all__ = [
    "Answer",
    "AnswerError",
    "Blank",
    "Candidate",
    "CodeQuestion",
    "Entry",
    "Exercise",
    "ExerciseError",
    "Feedback",
    "Instance",
    "Mark",
    "Misconception",
    "OpenValue",
    "OutputsQuestion",
    "Pair",
    "Part",
    "PartAnswer",
    "PartResult",
    "PoolCall",
    "PredictionQuestion",
    "Problem",
    "Question",
    "QuizItem",
    "QuizQuestion",
    "Replay",
    "Report",
    "ScenarioRun",
    "SentValue",
    "ShownCheck",
    "ShownFile",
    "ShownRequest",
    "ShownScenario",
    "Status",
    "StudentView",
    "TimelineQuestion",
    "TransferQuestion",
    "Variant",
    "VariantError",
    "Verdict",
    "WrittenQuestion",
    "check_answer",
    "find_exercises",
    "grade",
    "grade_part",
    "instantiate",
    "make_variant",
    "read_answer",
    "replayed_program",
    "right_answer",
    "run_scenarios",
    "verify",
]
