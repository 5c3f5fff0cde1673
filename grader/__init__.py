"""Exercises, and the grading of answers to them. Every right answer is computed by the simulator."""

from grader.answer import Answer
from grader.errors import AnswerError, ExerciseError, Problem
from grader.exercise import Exercise, ShownFile, StudentView, find_exercises
from grader.grading import check_answer, grade, read_answer
from grader.report import Report
from grader.verdict import Feedback, Mark, Status, Verdict
from grader.verification import verify

__all__ = [
    "Answer",
    "AnswerError",
    "Exercise",
    "ExerciseError",
    "Feedback",
    "Mark",
    "Problem",
    "Report",
    "ShownFile",
    "Status",
    "StudentView",
    "Verdict",
    "check_answer",
    "find_exercises",
    "grade",
    "read_answer",
    "verify",
]
