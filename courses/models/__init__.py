from courses.models.courses import Course, Enrolment, Role
from courses.models.exercises import Exercise, ExerciseVersion
from courses.models.people import User
from courses.models.playground import PlaygroundRun
from courses.models.submissions import State, Submission, Verdict

__all__ = [
    "Course",
    "Enrolment",
    "Exercise",
    "ExerciseVersion",
    "PlaygroundRun",
    "Role",
    "State",
    "Submission",
    "User",
    "Verdict",
]
