from courses.models.courses import Course, Enrolment, Role, Section
from courses.models.exercises import Exercise, ExerciseVersion
from courses.models.invitations import Invitation
from courses.models.people import User
from courses.models.playground import PlaygroundRun
from courses.models.submissions import State, Submission, Verdict

__all__ = [
    "Course",
    "Enrolment",
    "Exercise",
    "ExerciseVersion",
    "Invitation",
    "PlaygroundRun",
    "Role",
    "Section",
    "State",
    "Submission",
    "User",
    "Verdict",
]
