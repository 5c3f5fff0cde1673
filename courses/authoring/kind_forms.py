"""The common fields of each kind, in a teacher's words. Every other field is written in exercise.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from courses.authoring.controls import Choice, Control, Flag, Group, Lines, Paragraph, Rows, Ticks, Variables


@dataclass(frozen=True)
class KindForm:
    name: str
    about: str
    prompt: str  # the question that a new exercise asks
    controls: tuple[Control, ...]
    #: The fields that a new one starts with.
    blank: Mapping[str, Any] = field(default_factory=dict)
    needs_program: bool = True


def _check(label: str, control: Control, blank: object = "") -> Group:
    scope = Control("of", "Only of", "Such as fs")
    return Group(control.key, label, controls=(control, scope, _WEIGHT), blank={control.key: blank})


def _question(answer: Control, label: str, blank: object) -> Group:
    return Group(answer.key, label, controls=(Paragraph("ask", "Question"), answer), blank={answer.key: blank})


_WEIGHT = Control("weight", "Weight", "1 if empty")
_WHY = Control("why", "Reason, told to the student")
_ASPECTS = {
    "output": "Output",
    "phases": "Output, and the phase of each line",
    "queues": "Output, and the queue of each line",
    "pool-jobs": "Jobs on the thread pool",
    "work": "Work, wherever it is done",
    "messages": "Values sent between threads",
}
_CHECKS = (
    _check("Same as the solution", Choice("same", "In", options=_ASPECTS), "output"),
    _check("Must use", Lines("requires", "APIs, one a line", "Such as setImmediate"), []),
    _check("Must not use", Lines("forbids", "APIs, one a line", "Such as *Sync"), []),
    _check("Blocks the loop", Control("max_loop_block_ms", "At most", "In ms")),
    _check("Waits for the pool", Control("max_pool_wait_ms", "At most", "In ms")),
    _check("Total time", Control("max_total_ms", "At most", "In ms")),
    _check("Bytes copied", Control("max_bytes_copied", "At most")),
    _check("Workers started", Control("max_workers", "At most")),
)
_OPTION = (Group("", "Option", controls=(Control("text", "Text"), _WHY, Flag("right", "This is right"))),)
_PAIR = (Group("", "Pair", controls=(Control("text", "This"), Control("match", "Goes with"), _WHY)),)
_NUMBER = (Control("value", "Answer"), Control("tolerance", "Give or take"), Control("unit", "Unit"), _WHY)
_QUESTIONS = (
    _question(Rows("choose_one", "Options", shapes=_OPTION), "Single choice", [{}, {}]),
    _question(Rows("choose_all", "Options", shapes=_OPTION), "Multiple choice", [{}, {}]),
    _question(Rows("match", "Pairs", shapes=_PAIR), "Matching", [{}, {}]),
    _question(Group("number", "Number", controls=_NUMBER), "Number", {}),
)
_VALUE = (
    Control("send", "Send", "An expression, such as buffer"),
    Lines("transfer", "Transfer list", "One on each line"),
    Lines("receiver", "Ask in the worker", "message.byteLength"),
    Lines("sender", "Then in the sender", "buffer.byteLength"),
)
_POOL_QUESTIONS = {"place": "Its thread and wave", "start": "When it starts", "callback": "When its callback runs"}

KIND_FORMS = {
    "predict-output": KindForm(
        "Predict the output",
        "Any order that Node can print is right.",
        "What does this program print?",
        (
            Choice("lines", "The student", options={"": "Types the lines", "shuffled": "Puts given lines in order"}),
            Flag("name_queues", "Also ask for the queue of each line"),
        ),
    ),
    "all-outputs": KindForm(
        "Find every output",
        "Tell the races from the fixed orders.",
        "What can this program print?",
        (
            Choice("ask_for", "The student", options={"": "Ticks whole outputs", "pairs": "Orders pairs of lines"}),
            Control("count", "Most outputs or pairs to show", "6 if empty"),
        ),
    ),
    "pool-timeline": KindForm(
        "Thread pool timeline",
        "Work out where and when each job runs.",
        "How does the thread pool run these calls?",
        (
            Ticks("ask_for", "Ask of each call", "With none ticked, its thread and wave", _POOL_QUESTIONS),
            Control("of", "Only calls of", "Such as crypto.pbkdf2"),
            Control("deadline_ms", "Smallest pool that ends by", "In ms"),
        ),
    ),
    "transfer": KindForm(
        "Copied, moved or shared",
        "Say what becomes of values sent to a worker.",
        "Each value is sent to a worker. What becomes of it?",
        (Rows("values", "Values", shapes=(Group("", "Value", controls=_VALUE),)),),
        {"values": [{}]},
    ),
    "code": KindForm(
        "Write or repair code",
        "Their trace must agree with your solution's.",
        "Repair this program.",
        (Rows("checks", "Checks", "With none, the output and its phases must be the solution's.", shapes=_CHECKS),),
    ),
    "quiz": KindForm(
        "Quiz",
        "Choices, matching and numbers, with your key.",
        "",
        (Rows("questions", "Questions", shapes=_QUESTIONS),),
        {"questions": [{"choose_one": [{}, {}]}]},
        needs_program=False,
    ),
    "written": KindForm(
        "Written answer",
        "A few sentences, which staff mark.",
        "",
        (Control("max_words", "Most words", "200 if empty"),),
        needs_program=False,
    ),
}

KIND = Choice("kind", "Kind", options={kind: form.name for kind, form in KIND_FORMS.items()})
HEADING = (
    Control("title", "Title"),
    Control("topic", "Topic", "One word, or words-with-hyphens"),
    Choice("difficulty", "Difficulty", options={"1": "1, easy", "2": "2", "": "3", "4": "4", "5": "5, hard"}),
)
EXTRAS = (
    Lines("hints", "Hints", "One on each line, shown one at a time"),
    Variables("env", "Environment", "Such as UV_THREADPOOL_SIZE=2"),
)
