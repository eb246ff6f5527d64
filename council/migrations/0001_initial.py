import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("markets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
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
                    "rule_action",
                    models.CharField(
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
                    "structure",
                    models.CharField(
                        choices=[("up", "Uptrend"), ("range", "Range"), ("down", "Downtrend")],
                        max_length=5,
                    ),
                ),
                (
                    "volatility",
                    models.CharField(
                        choices=[("low", "Low"), ("medium", "Medium"), ("high", "High")],
                        max_length=6,
                    ),
                ),
                ("backers", models.PositiveSmallIntegerField()),
                ("roster_size", models.PositiveSmallIntegerField()),
                ("dissent", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "confidence",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True),
                ),
                (
                    "base_rate",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True),
                ),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="call",
                        to="markets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("confidence__lte", 0.75)), name="confidence_is_capped"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SeatAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=64)),
                ("model", models.CharField(blank=True, max_length=128)),
                ("at", models.DateTimeField()),
                (
                    "lean",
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
                ("conviction", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("thesis", models.TextField(blank=True)),
                ("key_risk", models.TextField(blank=True)),
                (
                    "absence",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_key", "No key"),
                            ("auth", "Key rejected"),
                            ("billing", "Out of credit"),
                            ("model_gone", "Model retired"),
                            ("quota", "Out of quota"),
                            ("unavailable", "Vendor unavailable"),
                            ("out_of_time", "Out of time"),
                            ("bad_answer", "Unusable answer"),
                            ("error", "Internal error"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="markets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("sheet", "seat"), name="one_answer_a_seat"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("absence", ""), ("lean__in", ["buy", "hold", "wait", "sell"])
                            ),
                            models.Q(("lean", ""), models.Q(("absence", ""), _negated=True)),
                            _connector="OR",
                        ),
                        name="an_opinion_or_an_absence",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("roster_size", models.PositiveSmallIntegerField()),
                ("answered", models.PositiveSmallIntegerField()),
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
                    "rule_action",
                    models.CharField(
                        choices=[
                            ("buy", "Buy"),
                            ("hold", "Hold"),
                            ("wait", "Wait"),
                            ("sell", "Sell"),
                        ],
                        max_length=4,
                    ),
                ),
                ("backers", models.PositiveSmallIntegerField(default=0)),
                ("dissent", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "gate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("overbought", "No fresh buy while it is overbought."),
                            ("falling_market", "No fresh buy in a falling market."),
                            ("oversold", "No sell into an oversold low."),
                            (
                                "dividend_drop",
                                "No sell: only a dividend makes the trend look down.",
                            ),
                            (
                                "ex_dividend",
                                "It goes ex-dividend this session; the levels predate that.",
                            ),
                        ],
                        max_length=16,
                    ),
                ),
                ("judge_model", models.CharField(blank=True, max_length=128)),
                ("agreement", models.TextField(blank=True)),
                ("disagreement", models.TextField(blank=True)),
                ("wait_reason", models.TextField(blank=True)),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdict",
                        to="markets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("answered", models.F("roster_size")),
                                ("answered__gte", 2),
                                ("basis", "full"),
                            ),
                            models.Q(
                                ("answered__gte", 2),
                                ("answered__lt", models.F("roster_size")),
                                ("basis", "partial"),
                            ),
                            models.Q(("answered", 1), ("basis", "single")),
                            models.Q(("action", ""), ("answered", 0), ("basis", "rules_only")),
                            _connector="OR",
                        ),
                        name="basis_matches_attendance",
                    )
                ],
            },
        ),
    ]
