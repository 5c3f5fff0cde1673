"""The names that `grader` offers."""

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
