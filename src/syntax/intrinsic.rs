//! The runtime routines that lowered sugar calls.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `(value)`: echoes an expression statement's value at the prompt.
    Display,
    /// `()`: the namespace of the running module or class body.
    Namespace,
    /// `(tuple)`: the frozenset that stands for a set display of constants, when a loop goes over one.
    FrozenSet,
    /// `(subject, count, star, keep)`: a tuple with an item for each of `count` patterns, or `None`. `star` is
    /// `None` or the position of the starred pattern, which gets a list if `keep` is true.
    MatchSequence,
    /// `(subject, keys, keep)`: a tuple of the keys' values, and a dictionary of the rest if `keep`; or `None`.
    MatchMapping,
    /// `(subject, class, count, names)`: a tuple of `count` positional attributes and the named ones, or `None`.
    MatchClass,
    /// `()`: the state of an `except*` statement that has caught the exception being handled.
    BeginGroup,
    /// `(state, class)`: the part that one clause takes, which becomes the exception being handled; or `None`.
    SplitGroup,
    /// `(state)`: notes that a clause raised the exception being handled.
    RecordRaised,
    /// `(state)`: whether anything is left to raise. That becomes the exception being handled.
    EndGroup,
    /// `(name, bound, constraints, default)`: each but the name is `None` or a function that computes it.
    TypeVar,
    /// `(name, default)`
    TypeVarTuple,
    /// `(name, default)`
    ParamSpec,
    /// `(name, type_parameters, value)`: the value is a function that computes it.
    TypeAlias,
    /// `(type_parameters)`: the `Generic[...]` base of a class.
    GenericBase,
    /// `(function, type_parameters)`: the function, with its `__type_params__` set.
    SetTypeParameters,
    /// `(value, text, conversion, format_spec)`
    Interpolation,
    /// `(*parts)`: strings and interpolations.
    Template,
}
