"""Type variables and `type` statements."""

import sys
from types import GenericAlias
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]


class _NoDefaultType:
    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = _NoDefaultType()


class _Named:
    """Has a name, joins unions, and evaluates some attributes only when they are asked for."""

    def __init__(self, name: str, **attributes: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        self.__name__ = name
        self._pending: dict[str, Any] = {}
        for attribute, value in attributes.items():
            setattr(self, f"__{attribute}__", value)

    def _defer(self, **evaluators: Any) -> None:
        for attribute, evaluate in evaluators.items():
            if evaluate is not None:
                delattr(self, f"__{attribute}__")
                self._pending[f"__{attribute}__"] = evaluate

    def __getattr__(self, name: str) -> Any:
        evaluate = self.__dict__.get("_pending", {}).get(name)
        if evaluate is None:
            raise AttributeError(f"'typing.{type(self).__name__}' object has no attribute '{name}'")
        value = evaluate()
        setattr(self, name, value)
        return value

    def __repr__(self) -> str:
        return self.__name__

    def __reduce__(self) -> str:
        return self.__name__

    def __or__(self, other: Any) -> Any:
        return typing.Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return typing.Union[other, self]


class _Variable(_Named):
    def has_default(self) -> bool:
        return "__default__" in self._pending or self.__default__ is not NoDefault

    def __typing_subst__(self, argument: Any) -> Any:
        return typing._as_type(argument)

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Variant(_Variable):
    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
        _lazy_bound: Any = None,
        _lazy_default: Any = None,
    ) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        variance = {"covariant": covariant, "contravariant": contravariant, "infer_variance": infer_variance}
        super().__init__(name, bound=None if bound is None else typing._as_type(bound), default=default, **variance)
        self._defer(bound=_lazy_bound, default=_lazy_default)
        self._sign = "" if infer_variance else "+" if covariant else "-" if contravariant else "~"

    def __repr__(self) -> str:
        return self._sign + self.__name__


class TypeVar(_Variant):
    """Stands for one type."""

    def __init__(self, name: str, *constraints: Any, _lazy_constraints: Any = None, **options: Any) -> None:
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and options.get("bound") is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        super().__init__(name, **options)
        self.__constraints__ = constraints
        self._defer(constraints=_lazy_constraints)


class ParamSpec(_Variant):
    """Stands for the parameters of a function."""

    @property
    def args(self) -> Any:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> Any:
        return ParamSpecKwargs(self)


class _ParamSpecPart:
    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{type(self).__name__.removeprefix('ParamSpec').lower()}"

    def __eq__(self, other: object) -> Any:
        return self.__origin__ is other.__origin__ if isinstance(other, type(self)) else NotImplemented


class ParamSpecArgs(_ParamSpecPart):
    pass


class ParamSpecKwargs(_ParamSpecPart):
    pass


class TypeVarTuple(_Variable):
    """Stands for any number of types."""

    def __init__(self, name: str, *, default: Any = NoDefault, _lazy_default: Any = None) -> None:
        super().__init__(name, default=default)
        self._defer(default=_lazy_default)

    def __iter__(self) -> Any:
        yield typing.Unpack[self]


class TypeAliasType(_Named):
    """What a `type` statement binds."""

    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = (), _lazy: bool = False) -> None:
        super().__init__(name, value=value, type_params=type_params, parameters=type_params)
        self.__module__ = sys._getframe(1).f_globals.get("__name__", "typing")
        self._defer(value=value if _lazy else None)

    def __getitem__(self, items: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, items)  # type: ignore[arg-type]

    __iter__ = None


AnyStr = TypeVar("AnyStr", bytes, str)
