"""The classes of csv."""

import csv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Self

# So that the classes say where programs find them.
__name__ = "csv"


class Error(Exception):
    """Data that the dialect cannot read or write."""

    __module__ = "_csv"


class Dialect:
    """The base of classes whose attributes describe a format."""

    delimiter: Any = None
    doublequote: Any = None
    escapechar: Any = None
    lineterminator: Any = None
    quotechar: Any = None
    quoting: Any = None
    skipinitialspace: Any = None

    def __init__(self) -> None:
        try:
            csv.reader([], self)  # type: ignore[arg-type]
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    """The format that Excel writes."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, csv.QUOTE_MINIMAL


class excel_tab(excel):
    """Excel's format with tabs between fields."""

    delimiter = "\t"


class unix_dialect(excel):
    """Every field in quotes, and a plain newline after each row."""

    lineterminator, quoting = "\n", csv.QUOTE_ALL


def _reusable(names: Any) -> Any:
    return list(names) if hasattr(names, "__next__") else names


class DictReader:
    """An iterator over rows as dictionaries. The first row gives the keys, unless fieldnames does."""

    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Iterable[Any] | None = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        **options: Any,
    ) -> None:
        self.reader = csv.reader(f, dialect, **options)
        self._fieldnames, self.restkey, self.restval, self.dialect = _reusable(fieldnames), restkey, restval, dialect

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        while not (row := next(self.reader)):
            pass
        record: dict[Any, Any] = dict(zip(names, row))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        elif len(row) < len(names):
            record |= dict.fromkeys(names[len(row) :], self.restval)
        return record


class DictWriter:
    """Writes dictionaries as rows, with the values in the order of fieldnames."""

    def __init__(
        self,
        f: Any,
        fieldnames: Iterable[Any],
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        **options: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({extrasaction}) must be 'raise' or 'ignore'")
        self.writer = csv.writer(f, dialect, **options)

    def _row(self, record: Mapping[Any, Any]) -> list[Any]:
        if self.extrasaction == "raise" and (extras := record.keys() - self.fieldnames):
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(map(repr, extras))}")
        return [record.get(name, self.restval) for name in self.fieldnames]

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        return self.writer.writerow(self._row(rowdict))

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> None:
        self.writer.writerows(map(self._row, rowdicts))
