"""Things that users choose by name."""

import pkgutil
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from fastsumm.option_fields import check_choice

T = TypeVar("T")


class Registry(Mapping[str, T], Generic[T]):
    """Names, each with the ``module:attribute`` in ``package`` that is imported on first use."""

    def __init__(self, option: str, package: str, /, **places: str) -> None:
        self._option, self._package, self._places = option, package, places

    def __getitem__(self, name: str) -> T:
        """An unknown name is an error that lists the known ones."""
        check_choice(self._option, name, self._places)
        return pkgutil.resolve_name(f"{self._package}.{self._places[name]}")

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
