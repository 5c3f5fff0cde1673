"""Small exercises and answers for the grader's tests."""

from hypothesis import settings

from grader import Answer, Exercise, PartAnswer, grade, instantiate, make_variant

quick = settings(max_examples=25, derandomize=True, database=None, deadline=None)

RACE = "setTimeout(() => console.log('timeout'), 0);\nsetImmediate(() => console.log('immediate'));\n"


def manifest(kind, fields=""):
    return f"kind: {kind}\ntitle: A test\ntopic: testing\n{fields}"


def exercise_of(kind, fields, source=None):
    return Exercise.from_files({"exercise.yaml": manifest(kind, fields)} | ({"main.js": source} if source else {}))


def prediction(source, fields="", files=None):
    return Exercise.from_files(
        {"exercise.yaml": manifest("predict-output", fields), "main.js": source, **(files or {})}
    )


def coding(solution, fields="", files=None):
    base = {"exercise.yaml": manifest("code", fields), "main.js": "// to do\n", "solution/main.js": solution}
    return Exercise.from_files(base | (files or {}))


def instance_of(exercise, seed=0):
    return instantiate(exercise, make_variant(exercise, seed))


def respond(exercise, **fields):
    return grade(instance_of(exercise), Answer({"main": PartAnswer(**fields)}))


def question_of(exercise, seed=0):
    return instance_of(exercise, seed).parts[0].question


def fill(exercise, blanks, seed=0):
    return grade(instance_of(exercise, seed), Answer({"main": PartAnswer(blanks=blanks)}))


def predict(exercise, *lines):
    return respond(exercise, text="\n".join(lines))


def submit(exercise, source, others=None):
    return respond(exercise, files={"main.js": source, **(others or {})})


def said(verdict):
    return "\n".join(text for item in verdict.feedback for text in (item.message, *item.details))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
