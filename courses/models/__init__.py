from courses.models.assignments import AssignedExercise, Assignment, Counts, Reveal
from courses.models.authoring import CourseImport, Revision
from courses.models.courses import Course, Enrolment, Role, Section
from courses.models.disputes import Acceptance, Dispute, Reply
from courses.models.exercises import Exercise, ExerciseVersion
from courses.models.explorations import Exploration
from courses.models.extensions import Extension
from courses.models.invitations import Invitation
from courses.models.jobs import Job
from courses.models.overrides import Override
from courses.models.people import User
from courses.models.playground import PlaygroundRun
from courses.models.regrades import Regrade, RegradeItem
from courses.models.side_runs import Replay, SideRun, Trial
from courses.models.sittings import Sitting, TimedDraft, WrongCode
from courses.models.submissions import PENDING, Receipt, State, Submission
from courses.models.tokens import Token
from courses.models.variants import Variant
from courses.models.verdicts import WAITING_FOR_STAFF, Mark, Mistake, Verdict

__all__ = [
    "PENDING",
    "WAITING_FOR_STAFF",
    "Acceptance",
    "AssignedExercise",
    "Assignment",
    "Counts",
    "Course",
    "CourseImport",
    "Dispute",
    "Enrolment",
    "Exercise",
    "ExerciseVersion",
    "Exploration",
    "Extension",
    "Invitation",
    "Job",
    "Mark",
    "Mistake",
    "Override",
    "PlaygroundRun",
    "Receipt",
    "Regrade",
    "RegradeItem",
    "Replay",
    "Reply",
    "Reveal",
    "Revision",
    "Role",
    "Section",
    "SideRun",
    "Sitting",
    "State",
    "Submission",
    "TimedDraft",
    "Token",
    "Trial",
    "User",
    "Variant",
    "Verdict",
    "WrongCode",
]
