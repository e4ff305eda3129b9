import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import rules.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.UUIDField()),
            ],
        ),
        migrations.CreateModel(
            name="Faq",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=120, unique=True)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(auto_now=True)),
                ("question", models.CharField(max_length=200)),
                ("body", models.TextField(max_length=60000, verbose_name="answer")),
                (
                    "game",
                    models.CharField(
                        blank=True,
                        choices=rules.models.games,
                        help_text="Empty means every game.",
                        max_length=30,
                    ),
                ),
            ],
            options={
                "verbose_name": "FAQ",
                "ordering": ["order", "key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=120, unique=True)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(auto_now=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "body",
                    models.TextField(
                        help_text="Plain text, of 160 characters at most.",
                        max_length=160,
                        verbose_name="text",
                    ),
                ),
                ("link", models.URLField(max_length=500)),
            ],
            options={
                "verbose_name": "sponsor notice",
                "ordering": ["order", "key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=120, unique=True)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(auto_now=True)),
                ("title", models.CharField(max_length=100)),
                (
                    "path",
                    models.CharField(
                        help_text="Such as underten/how-to-play",
                        max_length=100,
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "description",
                    models.CharField(
                        help_text="Opens the page, and shows in search results.", max_length=300
                    ),
                ),
                ("body", models.TextField(blank=True, max_length=60000, verbose_name="text")),
                ("game", models.CharField(blank=True, choices=rules.models.games, max_length=30)),
                (
                    "layout",
                    models.CharField(
                        choices=[
                            ("article", "Article"),
                            ("rules", "Article with the game's facts and questions"),
                            ("questions", "Article with every question"),
                            ("sheet", "Print sheet"),
                            ("pad", "Score pad"),
                        ],
                        default="article",
                        max_length=20,
                    ),
                ),
                (
                    "menu_label",
                    models.CharField(
                        blank=True, help_text="Leave empty to stay out of menus.", max_length=30
                    ),
                ),
                (
                    "keywords",
                    models.CharField(blank=True, help_text="Other words to find it by.", max_length=300),
                ),
            ],
            options={
                "ordering": ["order", "key"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file", models.FileField(unique=True, upload_to="")),
                (
                    "alt",
                    models.CharField(
                        help_text="For those who can't see the picture.",
                        max_length=200,
                        verbose_name="description",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Shipped",
            fields=[
                ("name", models.CharField(max_length=140, primary_key=True, serialize=False)),
                ("loaded_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="HistoricalFaq",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=120)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(blank=True, editable=False)),
                ("question", models.CharField(max_length=200)),
                ("body", models.TextField(max_length=60000, verbose_name="answer")),
                (
                    "game",
                    models.CharField(
                        blank=True,
                        choices=rules.models.games,
                        help_text="Empty means every game.",
                        max_length=30,
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical FAQ",
                "verbose_name_plural": "historical FAQs",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalNotice",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=120)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(blank=True, editable=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "body",
                    models.TextField(
                        help_text="Plain text, of 160 characters at most.",
                        max_length=160,
                        verbose_name="text",
                    ),
                ),
                ("link", models.URLField(max_length=500)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical sponsor notice",
                "verbose_name_plural": "historical sponsor notices",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPage",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=120)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(blank=True, editable=False)),
                ("title", models.CharField(max_length=100)),
                (
                    "path",
                    models.CharField(
                        db_index=True,
                        help_text="Such as underten/how-to-play",
                        max_length=100,
                        verbose_name="address",
                    ),
                ),
                (
                    "description",
                    models.CharField(
                        help_text="Opens the page, and shows in search results.", max_length=300
                    ),
                ),
                ("body", models.TextField(blank=True, max_length=60000, verbose_name="text")),
                ("game", models.CharField(blank=True, choices=rules.models.games, max_length=30)),
                (
                    "layout",
                    models.CharField(
                        choices=[
                            ("article", "Article"),
                            ("rules", "Article with the game's facts and questions"),
                            ("questions", "Article with every question"),
                            ("sheet", "Print sheet"),
                            ("pad", "Score pad"),
                        ],
                        default="article",
                        max_length=20,
                    ),
                ),
                (
                    "menu_label",
                    models.CharField(
                        blank=True, help_text="Leave empty to stay out of menus.", max_length=30
                    ),
                ),
                (
                    "keywords",
                    models.CharField(blank=True, help_text="Other words to find it by.", max_length=300),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical page",
                "verbose_name_plural": "historical pages",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalProduct",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=120)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(blank=True, editable=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "body",
                    models.TextField(
                        help_text="Plain text, of 160 characters at most.",
                        max_length=160,
                        verbose_name="text",
                    ),
                ),
                ("link", models.URLField(max_length=500)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical recommended product",
                "verbose_name_plural": "historical recommended products",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="OldAddress",
            fields=[
                ("path", models.CharField(max_length=100, primary_key=True, serialize=False)),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="old_addresses",
                        to="rules.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Product",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=120, unique=True)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, for editors only."
                    ),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower numbers come first."),
                ),
                ("edited_at", models.DateTimeField(auto_now=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "body",
                    models.TextField(
                        help_text="Plain text, of 160 characters at most.",
                        max_length=160,
                        verbose_name="text",
                    ),
                ),
                ("link", models.URLField(max_length=500)),
                ("pages", models.ManyToManyField(blank=True, related_name="products", to="rules.page")),
            ],
            options={
                "verbose_name": "recommended product",
                "ordering": ["order", "key"],
                "abstract": False,
            },
        ),
    ]
