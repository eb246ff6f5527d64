"""One text in its place: on a card or an evidence page, beside a fact sheet."""

from audits.companies import Directory
from audits.reading.prose import Prose
from audits.values import Role
from markets.facts import FactSheet
from markets.terms import Action, Language


class Passage(Prose):
    def __init__(
        self,
        text: str,
        *,
        draft: str,
        was_cut: bool,
        role: Role,
        facts: FactSheet,
        language: Language,
        action: Action | None,
        directory: Directory,
    ) -> None:
        super().__init__(text)
        self.draft = draft
        self.was_cut = was_cut
        self.role = role
        self.facts = facts
        self.language = language
        self.action = action
        self.directory = directory
