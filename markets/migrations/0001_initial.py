import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="FeedJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("due_at", models.DateTimeField()),
                ("reached", models.DateField(blank=True, null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="FeedPace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("service", models.CharField(max_length=32, unique=True)),
                ("next_request_at", models.DateTimeField()),
                ("resting_until", models.DateTimeField(blank=True, null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("last_failure", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cause", models.CharField(max_length=120, verbose_name="cause")),
                ("message", models.TextField(verbose_name="message")),
                ("urgent", models.BooleanField(default=False, verbose_name="urgent")),
                ("first_seen_at", models.DateTimeField(verbose_name="first seen")),
                ("last_seen_at", models.DateTimeField(verbose_name="last seen")),
                ("alerted_at", models.DateTimeField(blank=True, null=True, verbose_name="alerted")),
                (
                    "reviewed_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="reviewed"),
                ),
                (
                    "reviewed_by",
                    models.CharField(blank=True, max_length=254, verbose_name="reviewed by"),
                ),
                ("note", models.TextField(blank=True, verbose_name="note")),
            ],
            options={
                "verbose_name": "flag",
                "verbose_name_plural": "flags",
            },
        ),
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "market",
                    models.CharField(choices=[("tw", "Taiwan"), ("us", "US")], max_length=2),
                ),
                ("date", models.DateField()),
                ("reason", models.CharField(max_length=100)),
                ("confirmed", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "market closure",
                "verbose_name_plural": "market closures",
                "constraints": [
                    models.UniqueConstraint(fields=("market", "date"), name="one_closure_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "market",
                    models.CharField(choices=[("tw", "Taiwan"), ("us", "US")], max_length=2),
                ),
                ("date", models.DateField()),
                (
                    "mode",
                    models.CharField(
                        choices=[("live", "Live"), ("replay", "Replay"), ("preview", "Preview")],
                        default="live",
                        max_length=8,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("analysing", "Analysing"),
                            ("ready", "Cards ready"),
                            ("sending", "Sending"),
                            ("done", "Done"),
                            ("skipped", "Skipped"),
                        ],
                        default="analysing",
                        max_length=10,
                    ),
                ),
                ("simulated", models.BooleanField(default=False)),
                ("offline", models.BooleanField(default=False)),
                ("known_at", models.DateTimeField()),
                ("send_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
                ("claimed_until", models.DateTimeField(blank=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("roster", models.JSONField(default=list)),
                ("context", models.JSONField(default=dict)),
                ("started_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "edition",
                "verbose_name_plural": "editions",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("mode", "preview"), _negated=True),
                        fields=("market", "date", "mode"),
                        name="one_edition_a_market_and_day",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Instrument",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("symbol", models.CharField(max_length=16, unique=True)),
                (
                    "market",
                    models.CharField(choices=[("tw", "Taiwan"), ("us", "US")], max_length=2),
                ),
                ("exchange", models.CharField(max_length=16)),
                ("name", models.CharField(blank=True, max_length=255)),
                ("name_zh", models.CharField(blank=True, max_length=255)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("stock", "Stock"),
                            ("adr", "ADR"),
                            ("equity_fund", "Equity fund"),
                            ("bond_fund", "Bond fund"),
                            ("leveraged_fund", "Leveraged or inverse fund"),
                            ("other_fund", "Commodity or other fund"),
                            ("index", "Index"),
                            ("fx", "Exchange rate"),
                        ],
                        max_length=16,
                    ),
                ),
                ("sector", models.CharField(blank=True, max_length=64)),
                (
                    "history",
                    models.CharField(
                        choices=[
                            ("unwanted", "Not requested"),
                            ("loading", "Loading"),
                            ("ready", "Ready"),
                        ],
                        default="unwanted",
                        max_length=8,
                    ),
                ),
                ("delisted_on", models.DateField(blank=True, null=True)),
                ("simulated", models.BooleanField(default=False)),
                (
                    "home_share",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="receipts",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "verbose_name": "instrument",
                "verbose_name_plural": "instruments",
            },
        ),
        migrations.CreateModel(
            name="FeedState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bars_through", models.DateField(blank=True, null=True)),
                ("bars_from", models.DateField(blank=True, null=True)),
                ("actions_through", models.DateField(blank=True, null=True)),
                ("misses", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField()),
                ("news_at", models.DateTimeField(blank=True, null=True)),
                (
                    "instrument",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed_state",
                        to="markets.instrument",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScheduledEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("earnings", "Earnings"), ("ex_dividend", "Ex Dividend")],
                        max_length=16,
                    ),
                ),
                ("date", models.DateField(db_index=True)),
                (
                    "amount",
                    models.DecimalField(blank=True, decimal_places=8, max_digits=18, null=True),
                ),
                ("source", models.CharField(max_length=16)),
                ("known_at", models.DateTimeField()),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "instrument",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="markets.instrument",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message", models.TextField()),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="markets.edition",
                    ),
                ),
                (
                    "flag",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="markets.flag",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="flag",
            name="editions",
            field=models.ManyToManyField(
                related_name="flags", through="markets.Sighting", to="markets.edition"
            ),
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        choices=[
                            ("feeds", "Feeds"),
                            ("facts", "Fact sheets"),
                            ("council", "Council and judge"),
                            ("cards", "Writer and audit"),
                            ("delivery", "Delivery"),
                        ],
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="markets.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="InstitutionalFlow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("foreign", models.BigIntegerField()),
                ("trusts", models.BigIntegerField()),
                ("dealers", models.BigIntegerField()),
                ("total", models.BigIntegerField()),
                ("source", models.CharField(max_length=16)),
                ("known_at", models.DateTimeField()),
                (
                    "instrument",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flows",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "date"), name="one_flow_a_session"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Disagreement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(verbose_name="date")),
                (
                    "kept_close",
                    models.DecimalField(decimal_places=4, max_digits=14, verbose_name="close kept"),
                ),
                ("kept_source", models.CharField(max_length=16, verbose_name="source kept")),
                (
                    "other_close",
                    models.DecimalField(
                        decimal_places=4, max_digits=14, verbose_name="other close"
                    ),
                ),
                ("other_source", models.CharField(max_length=16, verbose_name="other source")),
                (
                    "instrument",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disagreements",
                        to="markets.instrument",
                        verbose_name="instrument",
                    ),
                ),
            ],
            options={
                "verbose_name": "price disagreement",
                "verbose_name_plural": "price disagreements",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "date"), name="one_disagreement_a_day"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CorporateAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("split", "Split"), ("dividend", "Cash dividend")], max_length=16
                    ),
                ),
                ("value", models.DecimalField(decimal_places=8, max_digits=18)),
                ("source", models.CharField(max_length=16)),
                (
                    "instrument",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "verbose_name": "corporate action",
                "verbose_name_plural": "corporate actions",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "date", "kind"), name="one_action_of_a_kind_a_day"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("value__gt", 0)), name="action_value_is_positive"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Bar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("open", models.DecimalField(decimal_places=4, max_digits=14)),
                ("high", models.DecimalField(decimal_places=4, max_digits=14)),
                ("low", models.DecimalField(decimal_places=4, max_digits=14)),
                ("close", models.DecimalField(decimal_places=4, max_digits=14)),
                ("volume", models.BigIntegerField()),
                ("source", models.CharField(max_length=16)),
                ("adjusted_through", models.DateField(blank=True, null=True)),
                (
                    "instrument",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bars",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "date"), name="one_bar_a_session"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("close__gt", 0)), name="bar_close_is_positive"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="MonthlyRevenue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("thousands_twd", models.BigIntegerField()),
                (
                    "year_on_year_pct",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=16, null=True),
                ),
                ("source", models.CharField(max_length=16)),
                ("known_at", models.DateTimeField()),
                (
                    "instrument",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revenues",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "month"), name="one_revenue_a_month"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="NewsItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("url", models.URLField(blank=True, max_length=1000)),
                ("source", models.CharField(max_length=16)),
                ("published_at", models.DateTimeField()),
                (
                    "instrument",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="news_items",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("instrument", "published_at", "title"), name="news_item_stored_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.JSONField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="markets.edition",
                    ),
                ),
                (
                    "instrument",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sheets",
                        to="markets.instrument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("edition", "instrument"), name="one_sheet_an_edition"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("flag", "edition"), name="seen_once_a_run"),
        ),
        migrations.AddConstraint(
            model_name="flag",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reviewed_at", None)),
                fields=("cause",),
                name="one_open_flag_a_cause",
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("edition", "name"), name="one_row_a_stage"),
        ),
    ]
