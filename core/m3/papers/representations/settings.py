"""The two parameters of the M3 paper."""

from dataclasses import dataclass

from m3.base.errors import InputError

MOST_ARTICLES = 100


@dataclass(frozen=True, slots=True)
class Settings:
    w: int = 20
    """How many Wikipedia articles a query retrieves."""
    theta: float = 0.5
    """The share of the feature space that semantic concepts take."""

    def __post_init__(self) -> None:
        if not 1 <= self.w <= MOST_ARTICLES:
            raise InputError(f"w must be from 1 to {MOST_ARTICLES}, not {self.w}.")
        if not 0 <= self.theta < 1:
            raise InputError(f"theta must be at least 0 and less than 1, not {self.theta}.")

    def concept_count(self, syntactic_count: int) -> int:
        """Equation 1."""
        return round(syntactic_count * self.theta / (1 - self.theta))
