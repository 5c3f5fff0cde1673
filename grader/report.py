"""What trying an exercise out has found."""

from dataclasses import dataclass

from grader.errors import Problem


@dataclass(frozen=True)
class Report:
    problems: tuple[Problem, ...] = ()  # these make the exercise unfit for students
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.problems

    def __add__(self, other: "Report") -> "Report":
        return Report(self.problems + other.problems, self.notes + other.notes)
