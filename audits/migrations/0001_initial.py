import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("markets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subscriber_id", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("zh-hant", "繁體中文"), ("en", "English")],
                        max_length=8,
                    ),
                ),
                ("role", models.CharField(blank=True, max_length=16)),
                ("name", models.CharField(max_length=40)),
                (
                    "severity",
                    models.CharField(
                        choices=[("high", "High"), ("low", "Low"), ("repair", "Repaired")],
                        max_length=6,
                    ),
                ),
                ("shadow", models.BooleanField(default=False)),
                ("crashed", models.BooleanField(default=False)),
                ("detail", models.TextField(blank=True)),
                ("draft", models.TextField(blank=True)),
                ("model", models.CharField(blank=True, max_length=128)),
                ("attempt", models.PositiveSmallIntegerField(default=1)),
                ("created_at", models.DateTimeField()),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="markets.edition",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="markets.sheet",
                    ),
                ),
            ],
            options={
                "verbose_name": "finding",
                "verbose_name_plural": "findings",
            },
        ),
        migrations.CreateModel(
            name="Panel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roster", models.JSONField()),
                ("size", models.PositiveSmallIntegerField()),
                ("answered", models.PositiveSmallIntegerField(default=0)),
                (
                    "consensus",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=3, null=True),
                ),
                ("sample", models.JSONField(default=list)),
                ("claimed_until", models.DateTimeField(blank=True, null=True)),
                (
                    "edition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="panel",
                        to="markets.edition",
                    ),
                ),
            ],
            options={
                "verbose_name": "grading panel",
                "verbose_name_plural": "grading panels",
            },
        ),
        migrations.CreateModel(
            name="Grade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("grader", models.CharField(max_length=64)),
                ("model", models.CharField(max_length=128)),
                ("at", models.DateTimeField()),
                ("scores", models.JSONField(blank=True, null=True)),
                ("remark", models.TextField(blank=True)),
                (
                    "absence",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unfinished", "Has not finished"),
                            ("budget_cap", "Hit its budget cap"),
                            ("spending_cap", "The day's spending cap is reached"),
                            ("auth", "Key rejected"),
                            ("billing", "Out of credit"),
                            ("model_gone", "Model retired"),
                            ("quota", "Out of quota"),
                            ("unavailable", "Vendor unavailable"),
                            ("too_large", "Too long for the model"),
                            ("out_of_time", "Out of time"),
                            ("bad_answer", "Unusable answer"),
                        ],
                        max_length=16,
                    ),
                ),
                ("cost", models.DecimalField(decimal_places=6, default=0, max_digits=10)),
                (
                    "panel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grades",
                        to="audits.panel",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DepthReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("zh-hant", "繁體中文"), ("en", "English")], max_length=8
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("good", "Good"),
                            ("fall", "Below the baseline"),
                            ("collapse", "Collapse"),
                            ("few", "Too few reasons to judge"),
                        ],
                        max_length=8,
                    ),
                ),
                ("reasons", models.PositiveIntegerField()),
                ("median_length", models.FloatField()),
                ("median_facts", models.FloatField()),
                ("baseline_length", models.FloatField(blank=True, null=True)),
                ("baseline_facts", models.FloatField(blank=True, null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="depth_readings",
                        to="markets.edition",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("edition", "language"), name="one_reading_a_language"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="panel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("consensus", None),
                    models.Q(("answered", models.F("size")), ("answered__gte", 2)),
                    _connector="OR",
                ),
                name="only_a_full_panel_has_a_consensus",
            ),
        ),
        migrations.AddConstraint(
            model_name="grade",
            constraint=models.UniqueConstraint(
                fields=("panel", "grader"), name="one_grade_a_grader"
            ),
        ),
        migrations.AddConstraint(
            model_name="grade",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("absence", ""), ("scores__isnull", False)),
                    models.Q(("scores__isnull", True), models.Q(("absence", ""), _negated=True)),
                    _connector="OR",
                ),
                name="scores_or_an_absence",
            ),
        ),
    ]
