"""Trying each model with one small request, for `doctor` and `setup`."""

import asyncio
from datetime import timedelta

from asgiref.sync import async_to_sync

from council.gateway import Gateway, open_gateway
from council.prompts import render_prompt
from council.questions import Answered, Question
from council.roster import Roster, load_roster, parse_roster, roster_path
from council.roster.choosing import choose, with_lists, with_model_id
from council.roster.files import roster_text
from council.terms import Absence, Role
from council.vendors.client import list_models, open_client
from markets import clock
from markets.facts import Frozen

PATIENCE = timedelta(seconds=45)
LOCAL_MODEL = "local"

ADVICE = {
    Absence.REJECTED_KEY: "Check {key}.",
    Absence.BILLING: "Add credit, or take {name} out of the roster.",
    Absence.MODEL_GONE: "The model is retired or not installed: set another id under "
    "[models.{name}] in the roster file, or run setup again.",
    Absence.QUOTA: "Its quota is used up or kept for the next edition; that mends itself.",
    Absence.UNAVAILABLE: "Check {url} and that the service is up.",
    Absence.OUT_OF_TIME: "Check {url} and that the service is up.",
    Absence.BAD_ANSWER: "It gives no usable JSON: raise `thinking`, or use another model.",
}


class _Echo(Frozen):
    word: str


class Probe(Frozen):
    name: str
    vendor: str
    model: str
    roles: tuple[str, ...]
    absence: Absence | None
    message: str

    @property
    def ok(self) -> bool:
        return self.absence is None


def probe_roster() -> list[Probe]:
    return async_to_sync(_probe_all)(load_roster())


def write_roster() -> list[Probe]:
    """Write a roster of the vendors that answer, and return what each model with a key said."""
    text = async_to_sync(_with_installed_model)(roster_text())
    current, defaults = parse_roster(text), parse_roster("")
    names = dict.fromkeys([*current.names, *defaults.names, *defaults.spares.names])
    keyed = tuple(name for name in names if not current.missing_setting(current.models[name]))
    trial = current.model_copy(update={"seats": keyed, "judges": (), "writers": ()})
    probes = async_to_sync(_probe_all)(trial)
    if answering := _answering(probes):
        text = with_lists(text, choose(current, defaults, answering))
        chosen = parse_roster(text)
        roster_path().write_text(text, encoding="utf-8")
        return [probe.model_copy(update={"roles": _roles(chosen, probe.name)}) for probe in probes]
    return probes


def _answering(probes: list[Probe]) -> set[str]:
    """Count a model that is only busy, as long as its vendor takes the key."""
    vendors = {probe.vendor for probe in probes if probe.absence in (None, Absence.QUOTA)}
    passing = (None, Absence.QUOTA, Absence.UNAVAILABLE, Absence.OUT_OF_TIME)
    return {probe.name for probe in probes if probe.vendor in vendors and probe.absence in passing}


async def _with_installed_model(text: str) -> str:
    """Put what Ollama has installed in the local seat, if it lacks the packaged model."""
    roster = parse_roster(text)
    model = roster.models[LOCAL_MODEL]
    async with open_client() as client:
        vendor = roster.vendors[model.vendor]
        installed = await list_models(client, vendor, cutoff=clock.now() + PATIENCE)
    chat_models = [name for name in installed if "embed" not in name]
    if not chat_models or model.id in installed:
        return text
    return with_model_id(text, LOCAL_MODEL, chat_models[0])


async def _probe_all(roster: Roster) -> list[Probe]:
    async with open_gateway(None, roster) as gateway:
        return await asyncio.gather(*(_probe(gateway, name) for name in roster.names))


async def _probe(gateway: Gateway, name: str) -> Probe:
    question = Question(Role.PROBE, _Echo, render_prompt("probe"), {"PING": "PING"}, 40)
    results = await gateway.ask([name], question, deadline=clock.now() + PATIENCE)
    result, model = results["PING"], gateway.roster.models[name]
    if isinstance(result, Answered):
        absence, message = None, f"{result.model} answers."
    else:
        prefix = model.vendor.upper()
        advice = ADVICE.get(result.absence, "").format(
            name=name, key=f"{prefix}_API_KEY", url=f"{prefix}_BASE_URL"
        )
        absence, message = result.absence, f"{result.detail} {advice}".strip()
    return Probe(
        name=name,
        vendor=model.vendor,
        model=model.id,
        roles=_roles(gateway.roster, name),
        absence=absence,
        message=message,
    )


def _roles(roster: Roster, name: str) -> tuple[str, ...]:
    return tuple(title.removesuffix("s") for title, names in roster.lists.items() if name in names)
