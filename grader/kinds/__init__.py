"""The kinds of exercise, one module each."""

from grader.kinds.code import Code
from grader.kinds.predict_output import PredictOutput
from grader.spec import Spec

KINDS: dict[str, type[Spec]] = {"predict-output": PredictOutput, "code": Code}
