import getpass
import os
import subprocess
import sys
from argparse import BooleanOptionalAction
from collections import ChainMap
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.validators import validate_email

from council.probes import LOCAL_MODEL, write_roster
from council.roster import RosterError, roster_path
from marketdaily.isolation import VENDORS
from marketdaily.operations import choices, envfile, setting_up
from marketdaily.operations.choices import AnswerError, Question
from markets.terms import Language
from portfolios.models import Subscriber
from portfolios.subscribers import enrol, enrol_admin

FLAGS = {
    "site_url": ("SITE_URL", "the site's address, for links in mail"),
    "trusted_proxy": ("TRUSTED_PROXY", "the IP address of the HTTPS proxy"),
    "mail_service": ("MAIL_SERVICE", "outbox, smtp, or an Anymail service such as brevo"),
    "sender": ("MAIL_FROM", "the address that mail comes from"),
    "smtp_url": ("SMTP_URL", "smtp+tls://user:password@host:587"),
    "mail_daily_limit": ("MAIL_DAILY_LIMIT", "mails a day that the service allows"),
}


class Command(BaseCommand):
    help = (
        "Set up or change this installation. Without flags it asks; with any, it changes only "
        "those. It writes .env and the roster in the home folder, and runs `doctor`."
    )
    # It must run when the settings are wrong, to mend them.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--admin", metavar="EMAIL", help="the admin's address")
        add("--language", choices=Language.values, help="of the admin's pages and mail")
        for name, (setting, text) in FLAGS.items():
            add(f"--{name.replace('_', '-')}", metavar=setting, help=text)
        add("--mail-key", metavar="KEY", help="the mail service's key")
        add(
            "--public", action=BooleanOptionalAction, help="let anyone sign up and read the archive"
        )
        add("--key", action="append", metavar="VENDOR=KEY", help="a model vendor's; repeatable")
        add("--set", action="append", metavar="NAME=VALUE", help="any other setting; repeatable")
        add("--no-input", "--noinput", action="store_true", help="ask nothing")

    def handle(self, *, admin: str | None, language: str | None, **options: Any) -> None:
        try:
            values = _from_flags(options)
            if not (values or admin or language or options["no_input"]):
                admin, language = self._interview(values)
            _check_admin(admin)
            values |= choices.implied(ChainMap(values, os.environ))
            setting_up.try_out(values)
        except AnswerError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        except (EOFError, KeyboardInterrupt) as error:
            raise CommandError("Stopped before the last answer. Nothing was changed.") from error

        for name in setting_up.overridden(values):
            self.stderr.write(f"{name} is also set in the environment or in ./.env, which wins.")
        envfile.update(values)
        self.stdout.write(f"Settings are in {envfile.path()}.")
        if admin:
            enrol(admin, language=language)
            enrol_admin(admin)
        os.environ.update(values)
        self._seat_models()
        self.stdout.flush()
        # A new process, since this one has loaded the old settings.
        healthy = subprocess.run([sys.executable, "-m", "marketdaily", "doctor"]).returncode == 0
        self.stdout.write(setting_up.next_steps(admin or _first_admin(), is_healthy=healthy))

    def _interview(self, values: dict[str, str]) -> tuple[str, str]:
        self.stdout.write("Enter keeps what is in brackets, and - clears it.")
        admin = _first_admin()
        while not _is_address(admin := input(f"The admin's address [{admin}]: ").strip() or admin):
            self.stderr.write("That is not an e-mail address.")
            admin = _first_admin()
        known = Subscriber.objects.filter(email=admin.lower()).values_list("language", flat=True)
        usual, language = known.first() or Language.EN, ""
        while language not in Language.values:
            language = input(f"The admin's language, zh-hant or en [{usual}]: ").strip() or usual
        current = ChainMap(values, os.environ)
        for question in choices.questions(current):
            answer = self._ask(question, before := current.get(question.setting, ""))
            if answer != before:
                values[question.setting] = answer
        return admin, language

    def _ask(self, question: Question, before: str) -> str:
        default = before or question.default
        prompt = f"{question.prompt} [{'kept' if question.is_secret and before else default}]: "
        while True:
            typed = (getpass.getpass if question.is_secret and sys.stdin.isatty() else input)(
                prompt
            )
            try:
                answer = "" if typed.strip() == "-" else typed.strip() or default
                if question.is_required and not answer:
                    raise AnswerError("This one is needed.")
                return choices.checked(question.setting, answer)
            except AnswerError as error:
                self.stderr.write(str(error))

    def _seat_models(self) -> None:
        self.stderr.write("Trying the models of each vendor that has a key…", style_func=str)
        try:
            probes = write_roster()
        except RosterError as error:
            self.stderr.write(f"The roster was left as it is. {error}")
            return
        for probe in probes:
            # Most machines have no Ollama, and that is no fault.
            if not probe.ok and probe.name != LOCAL_MODEL:
                self.stdout.write(f"{probe.name}: {probe.message}")
        if any(probe.ok for probe in probes):
            self.stdout.write(f"The roster is in {roster_path()}.")
        else:
            self.stdout.write("No model answered.")


def _from_flags(options: dict[str, Any]) -> dict[str, str]:
    given = {name: options[flag] for flag, (name, _) in FLAGS.items() if options[flag] is not None}
    if options["public"] is not None:
        given["PUBLIC_SITE"] = str(options["public"])
    for flag, pattern in [("key", "{}_API_KEY"), ("set", "{}")]:
        for pair in options[flag] or []:
            name, equals, value = pair.partition("=")
            if not equals:
                raise AnswerError(f"--{flag} takes a name, = and a value.")
            if flag == "key" and name.upper() not in [*VENDORS.split(), "TIINGO"]:
                raise AnswerError(f"--key takes one of {', '.join(VENDORS.lower().split())}.")
            given[pattern.format(name.upper())] = value
    values = {name: choices.checked(name, value) for name, value in given.items()}
    if options["mail_key"]:
        name = choices.MAIL_KEYS.get(ChainMap(values, os.environ).get("MAIL_SERVICE", ""))
        if name is None:
            raise AnswerError(f"--mail-key needs --mail-service {'|'.join(choices.MAIL_KEYS)}.")
        values[name] = choices.checked(name, options["mail_key"])
    return values


def _first_admin() -> str:
    admins = Subscriber.objects.filter(is_staff=True, is_active=True).order_by("pk")
    return admins.values_list("email", flat=True).first() or ""


def _is_address(text: str) -> bool:
    try:
        validate_email(text.strip())
    except ValidationError:
        return False
    return True


def _check_admin(admin: str | None) -> None:
    if admin and not _is_address(admin):
        raise AnswerError(f"{admin} is not an e-mail address.")
    if not admin and not _first_admin():
        raise AnswerError("There is no admin yet: give --admin EMAIL.")
