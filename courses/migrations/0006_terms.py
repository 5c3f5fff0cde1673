from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import courses.models.assignments


def pin_versions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    versions = apps.get_model("courses", "ExerciseVersion").objects.filter(exercise=models.OuterRef("exercise"))
    newest = versions.order_by("-number").values("pk")[:1]
    apps.get_model("courses", "AssignedExercise").objects.update(version=models.Subquery(newest))
    editor.connection.check_constraints()  # PostgreSQL alters no table that has checks pending


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0005_authoring"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignedexercise",
            name="version",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="assigned",
                to="courses.exerciseversion",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="access_code",
            field=models.CharField(default=courses.models.assignments.new_access_code, editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="assignment",
            name="closes_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="counts",
            field=models.CharField(
                choices=[("best", "The best attempt"), ("last", "The last attempt")], default="best", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="draw",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, validators=[django.core.validators.MinValueValidator(1)]
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="is_exam",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="late_penalty",
            field=models.PositiveSmallIntegerField(
                default=0, validators=[django.core.validators.MaxValueValidator(100)]
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="opens_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="show_feedback",
            field=models.CharField(
                choices=[
                    ("at-once", "At once"),
                    ("finished", "When the student can submit no more"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Not until I change this"),
                ],
                default="at-once",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="show_scores",
            field=models.CharField(
                choices=[
                    ("at-once", "At once"),
                    ("finished", "When the student can submit no more"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Not until I change this"),
                ],
                default="at-once",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="show_solutions",
            field=models.CharField(
                choices=[
                    ("finished", "When the student can submit no more"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Not until I change this"),
                ],
                default="finished",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, validators=[django.core.validators.MinValueValidator(1)]
            ),
        ),
        migrations.AddField(
            model_name="course",
            name="archived_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="TimedDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("form", models.TextField()),
                (
                    "variant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="timed_draft", to="courses.variant"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WrongCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wrong_codes", to="courses.assignment"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wrong_codes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("opens_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                (
                    "extra_attempts",
                    models.PositiveSmallIntegerField(
                        default=0, validators=[django.core.validators.MaxValueValidator(100)]
                    ),
                ),
                (
                    "time_multiplier",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("1"),
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                ("reason", models.CharField(max_length=500)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="courses.assignment",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="extensions", to="courses.course"
                    ),
                ),
                (
                    "granted_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revoked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="courses.section",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("student", None), ("section", None), _connector="XOR"),
                        name="for_a_student_or_a_section",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("drawn", models.JSONField(default=list)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sittings", to="courses.assignment"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("assignment", "student"), name="started_once")],
            },
        ),
        migrations.RunPython(pin_versions, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="assignedexercise",
            name="version",
            field=models.ForeignKey(
                blank=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="assigned",
                to="courses.exerciseversion",
            ),
        ),
    ]
