"""The checks on code. Each is told from the others by its one required field."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Discriminator, Tag

from grader.checks.base import Check, Evidence
from grader.checks.limits import BytesCopied, Workers
from grader.checks.loop_block import LoopBlock
from grader.checks.mechanisms import Before, Forbids, Requires
from grader.checks.pool_wait import PoolWait
from grader.checks.same import Same
from grader.checks.services import BytesBuffered, Latency
from grader.checks.total_time import TotalTime

__all__ = ["AnyCheck", "Check", "Evidence"]

_CHECKS = {
    next(name for name, field in check.model_fields.items() if field.is_required()): check
    for check in (
        Same,
        Before,
        Requires,
        Forbids,
        PoolWait,
        LoopBlock,
        TotalTime,
        BytesCopied,
        Workers,
        Latency,
        BytesBuffered,
    )
}


def _tag(value: object) -> str | None:
    return next((f"({name})" for name in _CHECKS if isinstance(value, dict) and name in value), None)


if TYPE_CHECKING:
    AnyCheck = Check
else:
    AnyCheck = Annotated[
        reduce(or_, (Annotated[check, Tag(f"({name})")] for name, check in _CHECKS.items())),
        Discriminator(
            _tag, custom_error_type="check", custom_error_message=f"A check has one of: {', '.join(_CHECKS)}"
        ),
    ]
