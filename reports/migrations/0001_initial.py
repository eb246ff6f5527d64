import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("markets", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Primer",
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
                ("created_at", models.DateTimeField()),
                ("body", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Rollup",
            fields=[
                (
                    "edition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rollup",
                        serialize=False,
                        to="markets.edition",
                    ),
                ),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Fragment",
            fields=[
                ("digest", models.UUIDField(primary_key=True, serialize=False)),
                ("body", models.BinaryField()),
                (
                    "primer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reports.primer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transcript",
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
                ("seats", models.JSONField(default=dict)),
                ("judge", models.JSONField(default=dict)),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transcript",
                        to="markets.sheet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Card",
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
                    "basis",
                    models.CharField(
                        choices=[
                            ("full", "Every seat answered"),
                            ("partial", "Some seats answered"),
                            ("single", "One model only"),
                            ("rules_only", "Rules only"),
                            ("no_data", "No data"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("buy", "Buy"),
                            ("hold", "Hold"),
                            ("wait", "Wait"),
                            ("sell", "Sell"),
                        ],
                        max_length=4,
                    ),
                ),
                (
                    "author",
                    models.CharField(
                        choices=[
                            ("writer", "Written by a model"),
                            ("seat", "One seat's thesis"),
                            ("vote", "The vote, worded by code"),
                            ("rules", "Built by code"),
                        ],
                        max_length=8,
                    ),
                ),
                ("model", models.CharField(blank=True, max_length=128)),
                ("reason", models.TextField(blank=True)),
                ("risk", models.TextField(blank=True)),
                ("case_to_buy", models.TextField(blank=True)),
                ("case_to_sell", models.TextField(blank=True)),
                ("withheld", models.BooleanField(default=False)),
                (
                    "sheet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="markets.sheet",
                    ),
                ),
            ],
            options={
                "verbose_name": "card",
                "verbose_name_plural": "cards",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("sheet", "language"), name="one_card_a_language"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("action__in", ["buy", "hold", "wait", "sell"]),
                                ("basis__in", ["full", "partial", "single"]),
                            ),
                            models.Q(
                                ("action", ""),
                                ("author", "rules"),
                                ("basis__in", ["rules_only", "no_data"]),
                                ("reason", ""),
                            ),
                            _connector="OR",
                        ),
                        name="only_a_model_backed_card_has_a_call",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=255)),
                ("symbols", models.TextField(blank=True)),
                ("body", models.BinaryField(default=b"")),
                ("key", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("outbox", "In the outbox"),
                            ("unknown", "Outcome unknown"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("attempted_at", models.DateTimeField(blank=True, null=True)),
                ("not_before", models.DateTimeField(blank=True, null=True)),
                ("unsure_since", models.DateTimeField(blank=True, null=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.CharField(blank=True, max_length=255)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="markets.edition",
                    ),
                ),
                (
                    "subscriber",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("edition", "subscriber"), name="one_report_an_edition"
                    )
                ],
            },
        ),
    ]
