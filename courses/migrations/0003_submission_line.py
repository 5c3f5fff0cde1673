import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0002_tokens_and_receipts"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                models.F("state"),
                django.db.models.functions.comparison.Coalesce("claimed_at", "submitted_at"),
                models.F("id"),
                condition=models.Q(("state", "queued")),
                name="submission_line",
            ),
        ),
    ]
