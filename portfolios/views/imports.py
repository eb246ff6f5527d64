"""Importing holdings: upload or paste, preview, confirm, undo."""

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from portfolios.access import SubscriberRequest
from portfolios.holdings import TooManyHoldingsError
from portfolios.importing import history
from portfolios.importing.forms import QuestionsForm, SourceForm
from portfolios.importing.plans import holdings_of, plan_import
from portfolios.importing.positions import settle
from portfolios.importing.values import Answers, Reading, Statement
from portfolios.models import MAX_HOLDINGS, Import


@login_required
def start(request: SubscriberRequest) -> HttpResponse:
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="import_holdings")
    if refusal:
        return refusal
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        draft = history.keep_draft(request.user, form.cleaned_data["reading"])
        return redirect("portfolios:import_preview", draft.pk)
    last = request.user.imports.filter(state=Import.State.APPLIED).first()
    return render(request, "portfolios/import/start.html", {"form": form, "last": last})


@login_required
@never_cache
def preview(request: SubscriberRequest, pk: int) -> HttpResponse:
    draft = request.user.imports.filter(pk=pk, state=Import.State.DRAFT).first()
    if draft is None:
        messages.info(request, _("That preview has been saved or replaced already."))
        return redirect("portfolios:import")
    reading, answers = Reading.model_validate(draft.reading), Answers.model_validate(draft.answers)
    if request.method == "POST":
        return _act(request, draft, reading, answers)
    statement = settle(reading, answers)
    plan = plan_import(statement, holdings_of(request.user))
    context = {
        "plan": plan,
        "skipped": statement.skipped,
        "questions": QuestionsForm(reading, answers),
        "has_no_quantities": all(each.quantity is None for each in statement.positions),
        "has_sheets": len({each.place.sheet for each in reading.entries + reading.skipped}) > 1,
        "limit": MAX_HOLDINGS,
        "excess": plan.count - MAX_HOLDINGS,
    }
    return render(request, "portfolios/import/preview.html", context)


def _act(
    request: SubscriberRequest, draft: Import, reading: Reading, answers: Answers
) -> HttpResponse:
    if "discard" in request.POST:
        draft.delete()
        return redirect("portfolios:import")
    questions = QuestionsForm(reading, answers, request.POST)
    # Nothing is saved that has not been shown, so a new answer leads to a new preview.
    if questions.is_valid() and questions.has_changed():
        answered = questions.to_answers().model_dump(mode="json")
        Import.objects.filter(pk=draft.pk).update(answers=answered)
        messages.info(request, _("The preview now follows your answers. Check it, then save."))
    elif "save" in request.POST and _save(request, settle(reading, answers)):
        draft.delete()
        return redirect("reports:holdings")
    return redirect("portfolios:import_preview", draft.pk)


def _save(request: SubscriberRequest, statement: Statement) -> bool:
    remove = set(request.POST.getlist("remove"))
    if "remove_all" in request.POST:
        # Those that the page listed, and none that were added since.
        remove |= set(request.POST["remove_all"].split())
    try:
        plan = history.apply(request.user, statement, remove=remove)
    except TooManyHoldingsError as error:
        messages.error(request, error.messages[0])
        return False
    counts = {
        "added": len(plan.added),
        "changed": len(plan.changed),
        "removed": sum(each.instrument.symbol in remove for each in plan.missing),
    }
    message = _(
        "Imported: %(added)s added, %(changed)s changed, %(removed)s removed. "
        "You can undo this on the import page."
    )
    messages.success(request, message % counts)
    return True


@login_required
@require_POST
def undo(request: SubscriberRequest, pk: int) -> HttpResponse:
    try:
        undone = history.undo(request.user, pk)
    except TooManyHoldingsError as error:
        messages.error(request, error.messages[0])
        return redirect("portfolios:import")
    if undone is None:
        messages.info(request, _("That import can no longer be undone."))
        return redirect("portfolios:import")
    if undone.restored:
        messages.success(request, _("The import was undone."))
    if undone.kept:
        symbols = ", ".join(instrument.symbol for instrument in undone.kept)
        message = _("These have changed since the import and were left as they are: %(symbols)s")
        messages.warning(request, message % {"symbols": symbols})
    return redirect("reports:holdings")
