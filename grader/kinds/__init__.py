"""The kinds of exercise, one module each."""

from typing import Any

from grader.kinds.all_outputs import AllOutputs
from grader.kinds.code import Code
from grader.kinds.pool_timeline import PoolTimeline
from grader.kinds.predict_output import PredictOutput
from grader.kinds.quiz import Quiz
from grader.kinds.transfer import Transfer
from grader.kinds.written import Written
from grader.spec import Spec

KINDS: dict[str, type[Spec[Any]]] = {
    spec.question_type.kind: spec for spec in (PredictOutput, AllOutputs, PoolTimeline, Transfer, Code, Quiz, Written)
}
