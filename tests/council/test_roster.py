import re

import pytest
from django.core import checks

from council.models import Breaker
from council.probes import probe_roster, write_roster
from council.roster import RosterError, load_roster, parse_roster, roster_path
from simulator.vendors import Fault, simulated_vendors

OWN_SERVER = """
seats = ["groq", "mine"]

# Our own machine.
[vendors.studio]
base_url = "http://127.0.0.1:9/v1"

[models.mine]
vendor = "studio"
id = "house-model"
"""


def test_the_default_roster_is_nine_seats_of_seven_vendors_and_chains_end_locally():
    roster = load_roster()
    assert len(roster.seats) == 9
    assert len({roster.models[seat].vendor for seat in roster.seats}) == 7
    assert roster.judges[-1] == roster.writers[-1] == "local"


def test_an_override_changes_one_key_and_keeps_the_packaged_rest():
    model = parse_roster("[models.groq]\nlimits.tokens_per_minute = 250_000").models["groq"]
    assert model.limits == load_roster().models["groq"].limits | {"tokens_per_minute": 250_000}
    assert model.id == load_roster().models["groq"].id


def test_any_endpoint_can_be_a_seat_and_takes_its_key_from_the_environment(monkeypatch):
    monkeypatch.setenv("STUDIO_API_KEY", " studio-secret\n")
    roster = parse_roster(OWN_SERVER)
    assert roster.vendors["studio"].key.get_secret_value() == "studio-secret"
    assert "studio-secret" not in repr(roster)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seats = [", "not valid TOML"),
        ('seats = ["grok"]', "seats names 'grok', but there is no [models.grok]"),
        ('seats = ["groq", "groq"]', "'groq' more than once"),
        ("[models.groq]\nbach = 3", "models.groq.bach: Extra inputs"),
        ("[models.groq]\nbatch = 0", "models.groq.batch"),
        ("[vendors.ollama]\ntimeout = 1e30", "vendors.ollama.timeout"),
        ("[vendors.openai]\nlimits.usd_per_day = inf", "usd_per_day: Input should be a finite"),
        ("[models.groq]\nlimits.tokens_per_week = 1", "tokens_per_week"),
        ('[models.x]\nvendor = "nobody"\nid = "x"', "needs a [vendors.nobody]"),
        ('[vendors.groq]\nday = "Mars/Base"', "vendors.groq.day"),
        ("[models.groq]\nprice = [1, 2]", "needs limits.usd_per_day"),
        ('writers = ["groq"]', "the council could spend the writer's quota of models.groq"),
        ("[vendors.gemini]\nlimits.requests_per_day = 99", "writer's quota of vendors.gemini"),
        ('[models.groq-writer]\nid = "openai/gpt-oss-20b"', "could spend the writer's quota"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(text, message):
    with pytest.raises(RosterError, match=re.escape(message)):
        parse_roster(text)


def test_a_bad_roster_fails_at_start_up_without_quoting_a_pasted_key():
    roster_path().write_text('[vendors.groq]\napi_key = "gsk-pasted-here"')
    (error,) = [error for error in checks.run_checks() if error.id == "council.E001"]
    assert "vendors.groq.api_key" in error.msg
    assert "gsk-pasted-here" not in error.msg


def test_probes_find_missing_keys_rejected_keys_and_retired_models(vendors, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "")
    vendors.fail("cerebras", Fault.BAD_KEY)
    vendors.fail("gemini-3.5-flash", Fault.RETIRED)
    failed = {probe.name: probe.message for probe in probe_roster() if not probe.ok}
    assert failed.keys() == {"openai", "cerebras", "gemini-flash"}
    assert "OPENAI_API_KEY is not set" in failed["openai"]
    assert "Check CEREBRAS_API_KEY" in failed["cerebras"]
    assert "simulated-cerebras-key" not in failed["cerebras"]
    assert "[models.gemini-flash]" in failed["gemini-flash"]
    assert not Breaker.objects.exists()


@pytest.mark.parametrize("vendor", ["gemini", "groq", "cloudflare", "openrouter"])
def test_one_free_key_is_enough_for_a_council_a_judge_and_a_writer(fast_clock, vendor):
    with simulated_vendors(only=[vendor]):
        write_roster()
    roster = load_roster()
    assert len(roster.seats) >= 2
    assert roster.judges
    assert roster.writers
    assert {roster.models[name].vendor for name in roster.names} == {vendor}
    assert "id =" not in roster_path().read_text()


def test_setup_seats_the_local_model_that_is_installed(fast_clock):
    with simulated_vendors(only=["ollama"]) as vendors:
        vendors.installed = ["nomic-embed-text:latest", "small-model:latest"]
        write_roster()
    roster = load_roster()
    assert roster.seats == roster.writers == ("local",)
    assert roster.models["local"].id == "small-model:latest"


def test_setup_again_keeps_the_operators_own_tables(vendors, monkeypatch):
    monkeypatch.setenv("STUDIO_API_KEY", "studio-secret")
    monkeypatch.setenv("STUDIO_BASE_URL", vendors.environment["OPENAI_BASE_URL"])
    roster_path().write_text(OWN_SERVER)
    write_roster()
    first = roster_path().read_text()
    write_roster()
    assert roster_path().read_text() == first
    assert "# Our own machine." in first
    assert load_roster().seats[:2] == ("groq", "mine")


def test_setup_writes_no_roster_when_no_vendor_answers(db):
    assert not any(probe.ok for probe in write_roster())
    assert not roster_path().exists()
