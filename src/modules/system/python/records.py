"""Tuples with named fields that the native modules return, and the facts that few programs ask for."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Self


class _Record(tuple[object, ...]):
    """The fields in `_extra` are attributes but not items."""

    __match_args__: tuple[str, ...] = ()
    _extra: tuple[str, ...] = ()

    def __new__(cls, values: Iterable[object]) -> Self:
        values = tuple(values)
        count = len(cls.__match_args__)
        if len(values) < count:
            name = f"{cls.__module__}.{cls.__name__}"
            raise TypeError(f"{name}() takes an at least {count}-sequence ({len(values)}-sequence given)")
        self = tuple.__new__(cls, values[:count])
        self.__dict__.update(dict.fromkeys(cls._extra))
        self.__dict__.update(zip(cls.__match_args__ + cls._extra, values))
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("readonly attribute")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(self.__match_args__, self))
        return f"{type(self).__module__}.{type(self).__name__}({fields})"


def _record(module: str, name: str, fields: str, extra: str = "") -> type:
    members = {"__module__": module, "__match_args__": tuple(fields.split()), "_extra": tuple(extra.split())}
    return type(name, (_Record,), members)


def _constant(name: str, **fields: object) -> object:
    return _record("sys", name, " ".join(fields))(fields.values())


struct_time = _record(
    "time", "struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst", "tm_zone tm_gmtoff"
)
# The times are whole seconds as items, and floats as attributes.
stat_result = _record(
    "os",
    "stat_result",
    "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime",
    "st_atime st_mtime st_ctime",
)
IsoCalendarDate = _record("datetime", "IsoCalendarDate", "year week weekday")

version_info = _constant("version_info", major=3, minor=14, micro=0, releaselevel="final", serial=0)
flags = _constant(
    "flags",
    debug=0,
    inspect=0,
    interactive=0,
    optimize=0,
    dont_write_bytecode=1,
    no_user_site=1,
    no_site=1,
    ignore_environment=0,
    verbose=0,
    bytes_warning=0,
    quiet=0,
    hash_randomization=0,
    isolated=0,
    dev_mode=False,
    utf8_mode=1,
    warn_default_encoding=0,
    safe_path=False,
    int_max_str_digits=4300,
)
int_info = _constant(
    "int_info", bits_per_digit=64, sizeof_digit=8, default_max_str_digits=4300, str_digits_check_threshold=640
)
hash_info = _constant("hash_info", width=64, modulus=2**61 - 1, inf=314159, nan=0, imag=1000003)
float_info = _constant(
    "float_info",
    max=(2 - 2.0**-52) * 2.0**1023,
    max_exp=1024,
    max_10_exp=308,
    min=2.0**-1022,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.0**-52,
    radix=2,
    rounds=1,
)


def _local_zone() -> dict[str, object]:
    from time import localtime, mktime

    seasons = [localtime(mktime((localtime().tm_year, month, 1, 0, 0, 0, 0, 1, -1))) for month in (1, 7)]
    winter, summer = sorted(seasons, key=lambda moment: moment.tm_gmtoff)
    return {
        "timezone": -winter.tm_gmtoff,
        "altzone": -summer.tm_gmtoff,
        "daylight": int(winter.tm_gmtoff != summer.tm_gmtoff),
        "tzname": (winter.tm_zone, summer.tm_zone),
    }


def __getattr__(name: str) -> object:
    if name == "stdlib_module_names":
        return sys._standard_names()  # type: ignore[attr-defined]
    if name == "implementation":
        from types import SimpleNamespace

        return SimpleNamespace(name="pykont", cache_tag=None, version=version_info, hexversion=sys.hexversion)
    if name in ("timezone", "altzone", "daylight", "tzname"):
        return _local_zone()[name]
    raise AttributeError(name)
