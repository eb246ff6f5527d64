"""What can be read from a text without its fact sheet."""

import re
import unicodedata


class Prose:
    def __init__(self, text: str) -> None:
        self.text = text
        self.cased = unicodedata.normalize("NFKC", text)
        self.normal = self.cased.lower()

    @property
    def facts_cited(self) -> int:
        return len(set(re.findall(r"\d[\d,.]*", self.normal)))
