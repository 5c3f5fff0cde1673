from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0007_gradebook"),
    ]

    operations = [
        migrations.AddField(
            model_name="timeddraft",
            name="is_due",
            field=models.BooleanField(db_index=True, default=True),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="show_feedback",
            field=models.CharField(
                choices=[
                    ("at-once", "At once"),
                    ("finished", "When no more can be submitted"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Held back until released"),
                ],
                default="at-once",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="show_scores",
            field=models.CharField(
                choices=[
                    ("at-once", "At once"),
                    ("finished", "When no more can be submitted"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Held back until released"),
                ],
                default="at-once",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="show_solutions",
            field=models.CharField(
                choices=[
                    ("finished", "When no more can be submitted"),
                    ("closed", "When it has closed for everyone"),
                    ("never", "Held back until released"),
                ],
                default="finished",
                max_length=10,
            ),
        ),
    ]
