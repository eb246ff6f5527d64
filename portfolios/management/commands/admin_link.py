from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from portfolios import signin
from portfolios.accounts.staff import reset_totp
from portfolios.models import Subscriber


class Command(BaseCommand):
    help = "Print a one-time sign-in link for an admin, which needs no mail."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the admin's address")
        parser.add_argument(
            "--reset-totp",
            action="store_true",
            help="forget their authenticator app and sign them out everywhere",
        )

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        admins = Subscriber.objects.filter(is_staff=True, is_active=True)
        admin = admins.filter(email=email.strip().lower()).first()
        if admin is None:
            raise CommandError(f"{email} is not an admin's address. `setup` makes an admin.")
        if options["reset_totp"]:
            reset_totp(admin)
        self.stdout.write(signin.mint_link(admin))
        minutes = signin.LIFETIME.seconds // 60
        self.stderr.write(f"The link works once, within {minutes} minutes.", style_func=str)
