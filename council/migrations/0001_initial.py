from decimal import Decimal

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("markets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                ("vendor", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("backtest", "Backtest"),
                            ("simulated", "Simulated"),
                            ("live", "Live"),
                        ],
                        max_length=10,
                        unique=True,
                    ),
                ),
                ("simulated", models.BooleanField(default=False)),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="CalibrationTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("backtest", "Backtest"),
                            ("simulated", "Simulated"),
                            ("live", "Live"),
                        ],
                        max_length=10,
                        verbose_name="source",
                    ),
                ),
                ("simulated", models.BooleanField(default=False)),
                ("known_through", models.DateField(verbose_name="outcomes up to")),
                ("outcomes", models.PositiveIntegerField(verbose_name="outcomes")),
                ("instruments", models.PositiveIntegerField(verbose_name="instruments")),
                ("data", models.JSONField()),
                ("created_at", models.DateTimeField(verbose_name="created")),
                (
                    "prior",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="council.calibrationtable",
                    ),
                ),
            ],
            options={
                "verbose_name": "calibration table",
                "verbose_name_plural": "calibration tables",
            },
        ),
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
                    "rule_confidence",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True),
                ),
                (
                    "hold_confidence",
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
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="council.calibrationtable",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("seat", "Seat"),
                            ("judge", "Judge"),
                            ("writer", "Writer"),
                            ("probe", "Probe"),
                            ("grader", "Grader"),
                        ],
                        max_length=8,
                    ),
                ),
                ("vendor", models.CharField(max_length=64)),
                ("model", models.CharField(max_length=128)),
                ("started_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField()),
                ("tokens_in", models.PositiveIntegerField(default=0)),
                ("tokens_out", models.PositiveIntegerField(default=0)),
                (
                    "cost",
                    models.DecimalField(decimal_places=6, default=Decimal("0"), max_digits=12),
                ),
                ("neurons", models.FloatField(default=0)),
                ("unseen", models.JSONField(blank=True, default=dict)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending", "No reply yet"),
                            ("ok", "Answered"),
                            ("unusable", "Unusable answer"),
                            ("blocked", "Refused by the model"),
                            ("unreachable", "No connection"),
                            ("timeout", "Out of time"),
                            ("overloaded", "Vendor unavailable"),
                            ("auth", "Key rejected"),
                            ("billing", "Out of credit"),
                            ("model_gone", "Model retired"),
                            ("too_large", "Too long for the model"),
                            ("day_limit", "Daily limit reached"),
                            ("minute_limit", "Rate limit reached"),
                            ("bad_request", "Request refused"),
                        ],
                        default="pending",
                        max_length=12,
                    ),
                ),
                ("reply", models.TextField(blank=True)),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="model_calls",
                        to="markets.edition",
                    ),
                ),
            ],
            options={
                "verbose_name": "model call",
                "verbose_name_plural": "model calls",
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("backtest", "Backtest"),
                            ("simulated", "Simulated"),
                            ("live", "Live"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("complete", "Scored"),
                            ("cut_short", "Scored at its last close before a halt or delisting"),
                            ("untraded", "Not scored: it did not trade"),
                            ("unexplained", "Not scored: a price move that nothing explains"),
                            ("closed", "Not scored: the market closed for that day"),
                        ],
                        max_length=12,
                    ),
                ),
                ("completed_on", models.DateField()),
                ("hit", models.BooleanField(blank=True, null=True)),
                (
                    "return_1",
                    models.DecimalField(blank=True, decimal_places=6, max_digits=12, null=True),
                ),
                (
                    "return_5",
                    models.DecimalField(blank=True, decimal_places=6, max_digits=12, null=True),
                ),
                (
                    "return_21",
                    models.DecimalField(blank=True, decimal_places=6, max_digits=12, null=True),
                ),
                ("settled", models.BooleanField(default=False)),
                (
                    "call",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcome",
                        to="council.call",
                    ),
                ),
            ],
            options={
                "verbose_name": "outcome",
                "verbose_name_plural": "outcomes",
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
                            ("too_large", "Too long for the model"),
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
                ("stand_in", models.JSONField(blank=True, null=True)),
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
                                "It goes ex-dividend or splits today; levels predate that.",
                            ),
                        ],
                        max_length=16,
                    ),
                ),
                ("judge_model", models.CharField(blank=True, max_length=128)),
                (
                    "judge_absence",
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
                            ("too_large", "Too long for the model"),
                            ("error", "Internal error"),
                        ],
                        max_length=16,
                    ),
                ),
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
        ),
        migrations.CreateModel(
            name="Breaker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("vendor", models.CharField(max_length=64, verbose_name="vendor")),
                ("model", models.CharField(max_length=128, verbose_name="model")),
                (
                    "absence",
                    models.CharField(
                        choices=[
                            ("no_key", "No key"),
                            ("auth", "Key rejected"),
                            ("billing", "Out of credit"),
                            ("model_gone", "Model retired"),
                            ("quota", "Out of quota"),
                            ("unavailable", "Vendor unavailable"),
                            ("out_of_time", "Out of time"),
                            ("bad_answer", "Unusable answer"),
                            ("too_large", "Too long for the model"),
                            ("error", "Internal error"),
                        ],
                        max_length=16,
                        verbose_name="reason",
                    ),
                ),
                ("detail", models.TextField(blank=True, verbose_name="detail")),
                ("opened_at", models.DateTimeField(verbose_name="opened")),
                (
                    "until",
                    models.DateTimeField(
                        blank=True, db_index=True, null=True, verbose_name="until"
                    ),
                ),
                ("reset_at", models.DateTimeField(blank=True, null=True, verbose_name="reset")),
                (
                    "edition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="breakers",
                        to="markets.edition",
                    ),
                ),
            ],
            options={
                "verbose_name": "breaker",
                "verbose_name_plural": "breakers",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("until__isnull", False), ("edition__isnull", False), _connector="OR"
                        ),
                        name="a_breaker_has_an_end",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=models.CheckConstraint(
                condition=models.Q(("confidence__lte", Decimal("0.75"))),
                name="confidence_is_capped",
            ),
        ),
        migrations.AddIndex(
            model_name="modelcall",
            index=models.Index(fields=["vendor", "finished_at"], name="calls_by_vendor_and_time"),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("hit__isnull", False), ("status__in", ["complete", "cut_short"])),
                    models.Q(
                        models.Q(("status__in", ["complete", "cut_short"]), _negated=True),
                        ("hit", None),
                    ),
                    _connector="OR",
                ),
                name="only_a_scored_call_hits_or_misses",
            ),
        ),
        migrations.AddConstraint(
            model_name="seatanswer",
            constraint=models.UniqueConstraint(fields=("sheet", "seat"), name="one_answer_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seatanswer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("absence", ""),
                        ("conviction__isnull", False),
                        ("conviction__range", (1, 5)),
                        ("lean__in", ["buy", "hold", "wait", "sell"]),
                    ),
                    models.Q(
                        (
                            "absence__in",
                            [
                                "no_key",
                                "auth",
                                "billing",
                                "model_gone",
                                "quota",
                                "unavailable",
                                "out_of_time",
                                "bad_answer",
                                "too_large",
                                "error",
                            ],
                        ),
                        ("conviction", None),
                        ("lean", ""),
                        ("thesis", ""),
                    ),
                    _connector="OR",
                ),
                name="an_opinion_or_an_absence",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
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
                    models.Q(("answered", 1), ("basis", "single"), ("roster_size__gte", 1)),
                    models.Q(("answered", 0), ("basis", "single"), ("stand_in__isnull", False)),
                    models.Q(("answered", 0), ("basis", "rules_only"), ("stand_in__isnull", True)),
                    _connector="OR",
                ),
                name="basis_matches_attendance",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("action", ""), ("basis", "rules_only")),
                    models.Q(
                        models.Q(("basis", "rules_only"), _negated=True),
                        ("action__in", ["buy", "hold", "wait", "sell"]),
                    ),
                    _connector="OR",
                ),
                name="an_action_needs_a_voice",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(("answered", 0), ("stand_in__isnull", True), _connector="OR"),
                name="the_writer_stands_in_only_for_no_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(("backers__lte", models.F("answered"))),
                name="backers_have_answered",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("answered__gte", 2), ("dissent__isnull", False), ("dissent__lte", 2)),
                    models.Q(("answered__lt", 2), ("dissent", None), ("judge_model", "")),
                    _connector="OR",
                ),
                name="only_a_council_has_dissent_and_a_judge",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("action", "wait"), models.Q(("gate", ""), ("wait_reason", "")), _connector="OR"
                ),
                name="gates_and_judge_move_only_to_wait",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("judge_model", ""), _negated=True),
                    models.Q(("agreement", ""), ("disagreement", ""), ("wait_reason", "")),
                    _connector="OR",
                ),
                name="a_judgement_has_a_judge",
            ),
        ),
    ]
