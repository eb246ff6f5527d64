"""What a roster file may say, and the rosters that are refused."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    model_validator,
)

LimitName = Literal[
    "requests_per_minute",
    "requests_per_day",
    "tokens_per_minute",
    "tokens_per_day",
    "input_tokens_per_minute",
    "output_tokens_per_minute",
    "neurons_per_day",
    "usd_per_day",
]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*$", max_length=64)]
VendorName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)]
PerMillionTokens = tuple[NonNegativeFloat, NonNegativeFloat]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Bucket(Table):
    """Limits that requests count against: one model's, or a whole account's."""

    limits: dict[LimitName, NonNegativeFloat] = {}
    # The writer's part of each limit, when the council draws on the same bucket.
    writer_share: Annotated[float, Field(gt=0, lt=1)] | None = None


class Vendor(Bucket):
    base_url: str = ""
    key: SecretStr = SecretStr("")
    needs_key: bool = True
    # A local vendor takes one call at a time, and is the last resort of a chain.
    local: bool = False
    timeout: Annotated[float, Field(gt=0, le=3600)] = 120
    cap_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    # The zone whose midnight renews daily limits, unless they refill steadily.
    day: Literal["rolling"] | ZoneInfo = ZoneInfo("UTC")
    # The reply header that tells what remains of a model's limit.
    headers: dict[LimitName, str] = {}

    def reached_by(self, name: str, environment: Mapping[str, str]) -> Self:
        """Return this vendor with the key and base URL that the environment gives it."""
        key = environment.get(f"{name.upper()}_API_KEY", "").strip()
        url = environment.get(f"{name.upper()}_BASE_URL", "").strip() or self.base_url
        return self.model_copy(
            update={"key": SecretStr(key) or self.key, "base_url": url.rstrip("/")}
        )


class Model(Bucket):
    vendor: VendorName
    id: Annotated[str, Field(min_length=1, max_length=128)]
    batch: Annotated[int, Field(ge=1, le=100)] = 25
    context: PositiveInt = 32_000
    # Tokens that a call may spend on reasoning before it answers.
    thinking: NonNegativeInt = 0
    json_mode: Literal["schema", "object", "prompt"] = "schema"
    extra: dict[str, JsonValue] = {}
    price: PerMillionTokens = (0, 0)
    neurons: PerMillionTokens = (0, 0)

    @property
    def key(self) -> tuple[str, str]:
        """Return what tells models apart for a vendor, whatever the roster calls them."""
        return self.vendor, self.id


class Lists(Table):
    seats: tuple[Name, ...] = ()
    judges: tuple[Name, ...] = ()
    writers: tuple[Name, ...] = ()

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        return {"seats": self.seats, "judges": self.judges, "writers": self.writers}

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.seats + self.judges + self.writers))


class Roster(Lists):
    spares: Lists = Lists()
    vendors: dict[VendorName, Vendor] = {}
    models: dict[Name, Model] = {}

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if problems := [*self._unknown_names()] or [*self._unguarded_quotas()]:
            raise ValueError("; ".join(problems))
        return self

    def is_shared(self, vendor: str, model_id: str | None = None) -> bool:
        """Say whether both the council and the writer draw on this account, or on this model."""
        return all(
            any(
                model.vendor == vendor and model_id in (None, model.id)
                for model in map(self.models.__getitem__, side)
            )
            for side in (self.seats + self.judges, self.writers)
        )

    def missing_setting(self, model: Model) -> str | None:
        """Return the environment variable without which this model cannot be asked."""
        vendor = self.vendors[model.vendor]
        if vendor.needs_key and not vendor.key:
            return f"{model.vendor.upper()}_API_KEY"
        return None if vendor.base_url else f"{model.vendor.upper()}_BASE_URL"

    def _unknown_names(self) -> Iterator[str]:
        for title, names in self.lists.items():
            for name in dict.fromkeys(names):
                if name not in self.models:
                    yield f"{title} names '{name}', but there is no [models.{name}]"
                if names.count(name) > 1:
                    yield f"{title} names '{name}' more than once"
        for name, model in self.models.items():
            if model.vendor not in self.vendors:
                yield f"models.{name} needs a [vendors.{model.vendor}]"

    def _unguarded_quotas(self) -> Iterator[str]:
        for name in self.names:
            model = self.models[name]
            vendor = self.vendors[model.vendor]
            if any(model.price) and "usd_per_day" not in model.limits | vendor.limits:
                yield f"models.{name} has a price, so it or its vendor needs limits.usd_per_day"
            for table, bucket, model_id in (
                (f"models.{name}", model, model.id),
                (f"vendors.{model.vendor}", vendor, None),
            ):
                divided = bucket.writer_share or not bucket.limits
                if not divided and self.is_shared(model.vendor, model_id):
                    yield (
                        f"the council could spend the writer's quota of {table}: "
                        "give the writer another model, or set writer_share there"
                    )
            if any(
                other.key == model.key
                and (other.limits, other.writer_share) != (model.limits, model.writer_share)
                for other in map(self.models.__getitem__, self.names)
            ):
                yield f"models.{name} shares {model.id} with an entry that has other limits"
