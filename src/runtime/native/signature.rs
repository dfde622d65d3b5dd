//! Binds arguments to a native function's parameters, in CPython's several wordings.

use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub struct NativeDef {
    pub signature: &'static Signature,
    /// Takes the fields of [`Args`], which then travel in registers. A method's receiver comes first.
    pub call: fn(&[Value], &[Value]) -> PyResult,
    /// The signature's, kept here to spare each call a load.
    pub switches: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A module's function, or a static method.
    Function,
    Method,
    ClassMethod,
    Getter,
    Setter,
    /// Makes the type's object from the arguments alone. It becomes `__new__`, which wraps it for a subclass.
    New,
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Named { name: &'static str, optional: bool },
    Slash,
    Star,
    Rest,
    Keywords,
}

impl Parameter {
    pub const fn named(name: &'static str, optional: bool) -> Self {
        Self::Named { name: without_raw_prefix(name), optional }
    }
}

const fn without_raw_prefix(name: &'static str) -> &'static str {
    if matches!(name.as_bytes(), [b'r', b'#', ..]) { name.split_at(2).1 } else { name }
}

#[derive(Clone, Copy)]
pub struct Signature {
    /// The type, or the module; empty for a built-in function.
    pub owner: &'static str,
    pub name: &'static str,
    /// The first line of the doc comment.
    pub doc: &'static str,
    pub role: Role,
    pub switches: bool,
    pub parameters: &'static [Parameter],
    pub named: usize,
    positional_only: usize,
    positional: usize,
    required: usize,
    requires_keyword: bool,
    has_rest: bool,
    has_keywords: bool,
}

impl Signature {
    pub const fn declare(owner: &'static str, name: &'static str, parameters: &'static [Parameter]) -> Self {
        let is_method =
            matches!(parameters, [Parameter::Named { name, .. }, ..] if matches!(name.as_bytes(), b"this" | b"_this"));
        let mut it = Self {
            owner,
            name: without_raw_prefix(name),
            doc: "",
            role: if is_method { Role::Method } else { Role::Function },
            switches: false,
            parameters,
            named: 0,
            positional_only: is_method as usize,
            positional: 0,
            required: 0,
            requires_keyword: false,
            has_rest: false,
            has_keywords: false,
        };
        let (mut index, mut past_star) = (0, false);
        while index < parameters.len() {
            match parameters[index] {
                Parameter::Named { optional, .. } => {
                    it.named += 1;
                    it.positional += !past_star as usize;
                    it.required += (!past_star && !optional) as usize;
                    it.requires_keyword |= past_star && !optional;
                }
                Parameter::Slash => it.positional_only = it.named,
                Parameter::Star => past_star = true,
                Parameter::Rest => (past_star, it.has_rest) = (true, true),
                Parameter::Keywords => it.has_keywords = true,
            }
            index += 1;
        }
        it
    }

    pub const fn doc(self, line: &'static str) -> Self {
        Self { doc: if self.doc.is_empty() { line.trim_ascii() } else { self.doc }, ..self }
    }

    /// For a Python name that Rust cannot spell.
    pub const fn name(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// `fn name(this)`
    pub const fn getter(self) -> Self {
        Self { role: Role::Getter, ..self }
    }

    /// `fn name(this, value, /)`, beside a getter of the same name. `del` passes no `value`.
    pub const fn setter(self) -> Self {
        Self { role: Role::Setter, ..self }
    }

    /// The first parameter is the class.
    pub const fn classmethod(self) -> Self {
        Self { role: Role::ClassMethod, ..self }
    }

    #[expect(clippy::wrong_self_convention, reason = "it spells the attribute `#[new]`")]
    pub const fn new(self) -> Self {
        Self { role: Role::New, name: "__new__", ..self }
    }

    /// The function may call `exec::request_switch`, so only an engine may call it.
    pub const fn switches(self) -> Self {
        Self { switches: true, ..self }
    }

    pub fn takes_keywords(&self) -> bool {
        self.positional_only < self.named || self.has_keywords
    }

    fn receivers(&self) -> usize {
        usize::from(!matches!(self.role, Role::Function | Role::New))
    }

    fn names(&self) -> impl Iterator<Item = (&'static str, bool)> {
        self.parameters.iter().filter_map(|parameter| match *parameter {
            Parameter::Named { name, optional } => Some((name, optional)),
            _ => None,
        })
    }

    fn keyword_position(&self, keyword: &Value) -> Option<usize> {
        let keyword = keyword.as_str()?;
        self.names().enumerate().skip(self.positional_only).find(|(_, (name, _))| *name == keyword).map(|(at, _)| at)
    }

    fn short_name(&self) -> &'static str {
        if matches!(self.name, "__new__" | "__init__") { self.owner } else { self.name }
    }

    fn full_name(&self) -> String {
        match self.short_name() {
            name if self.owner.is_empty() || name != self.name => name.to_owned(),
            name => format!("{}.{name}", self.owner),
        }
    }

    #[inline(never)]
    fn bind<'a>(&self, args: Args<'a>, slots: &mut [Option<&'a Value>]) -> PyResult<()> {
        let (given, name) = (args.positional(), self.short_name());
        if given.len() < self.receivers() {
            raise!(TypeError, "unbound method {}() needs an argument", self.full_name());
        }
        if !args.names.is_empty() && !self.takes_keywords() {
            raise!(TypeError, "{}() takes no keyword arguments", self.full_name());
        }
        if given.len() > self.positional && !self.has_rest || given.len() < self.required.min(self.positional_only) {
            raise!(TypeError, "{}", self.wrong_count(given.len() - self.receivers()));
        }
        for (slot, value) in slots.iter_mut().zip(given).take(self.positional) {
            *slot = Some(value);
        }
        let mut unexpected = None;
        for (keyword, value) in args.keywords() {
            match self.keyword_position(keyword) {
                Some(at) if slots[at].is_some() => {
                    let (keyword, position) = (ops::str(keyword)?, at + 1 - self.receivers());
                    raise!(TypeError, "argument for {name}() given by name ('{keyword}') and position ({position})");
                }
                Some(at) => slots[at] = Some(value),
                None if self.has_keywords => {}
                None => unexpected = unexpected.or(Some(keyword)),
            }
        }
        if let Some((at, (missing, _))) = self.names().enumerate().find(|&(at, it)| !it.1 && slots[at].is_none()) {
            raise!(TypeError, "{name}() missing required argument '{missing}' (pos {})", at + 1 - self.receivers());
        }
        match unexpected {
            Some(keyword) => raise!(TypeError, "{name}() got an unexpected keyword argument '{}'", ops::str(keyword)?),
            None => Ok(()),
        }
    }

    fn wrong_count(&self, given: usize) -> String {
        let (name, most) = (self.short_name(), self.positional - self.receivers());
        let least = self.required.min(self.positional_only).saturating_sub(self.receivers());
        let (bound, wanted) = match given < least {
            _ if least == most && !self.has_rest => ("", most),
            true => ("at least ", least),
            false => ("at most ", most),
        };
        let plural = if wanted == 1 { "" } else { "s" };
        if self.positional_only < self.named {
            let kind = if given < least || self.positional < self.named { "positional " } else { "" };
            return match (bound, wanted) {
                (_, 0) => format!("{name}() takes no positional arguments"),
                ("", _) => format!("{name}() takes exactly {wanted} {kind}argument{plural} ({given} given)"),
                _ => format!("{name}() takes {bound}{wanted} {kind}argument{plural} ({given} given)"),
            };
        }
        match (bound, wanted) {
            _ if name.starts_with("__") => format!("expected {bound}{wanted} argument{plural}, got {given}"),
            ("", 0) if name == self.name => format!("{}() takes no arguments ({given} given)", self.full_name()),
            ("", 1) if name == self.name => {
                format!("{}() takes exactly one argument ({given} given)", self.full_name())
            }
            _ => format!("{name} expected {bound}{wanted} argument{plural}, got {given}"),
        }
    }

    #[cold]
    #[inline(never)]
    fn wrong_type(&self, at: usize, value: Option<&Value>, mismatch: Mismatch) -> Raised {
        let Mismatch::Expected(expected) = mismatch else { return Raised };
        let (name, value) = (self.short_name(), value.cloned().unwrap_or_default());
        if at < self.receivers() {
            let (name, owner, found) = (self.name, self.owner, value.type_name());
            return Exc::TypeError
                .raise(format!("descriptor '{name}' for '{owner}' objects doesn't apply to a '{found}' object"));
        }
        let which = match self.names().nth(at) {
            Some((keyword, _)) if at >= self.positional_only => format!(" '{keyword}'"),
            _ if self.named - self.receivers() == 1 && self.required == self.named => String::new(),
            _ => format!(" {}", at + 1 - self.receivers()),
        };
        let found = if value.is_none() { Text::new("None") } else { value.type_name() };
        Exc::TypeError.raise(format!("{name}() argument{which} must be {expected}, not {found}"))
    }
}

/// The arguments of one call, handed out in the order of the parameters.
pub struct Bound<'a, const NAMED: usize> {
    signature: &'static Signature,
    args: Args<'a>,
    slots: [Option<&'a Value>; NAMED],
    taken: usize,
}

impl<'a, const NAMED: usize> Bound<'a, NAMED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(signature: &'static Signature, values: &'a [Value], names: &'a [Value]) -> PyResult<Self> {
        let args = Args { values, names };
        let count_fits =
            values.len() >= signature.required && (values.len() <= signature.positional || signature.has_rest);
        let slots = if names.is_empty() && count_fits && !signature.requires_keyword {
            std::array::from_fn(|at| if at < signature.positional { values.get(at) } else { None })
        } else {
            let mut slots = [None; NAMED];
            signature.bind(args, &mut slots)?;
            slots
        };
        Ok(Self { signature, args, slots, taken: 0 })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take<T: FromArg<'a>>(&mut self) -> PyResult<T> {
        let (at, value) = (self.taken, self.slots[self.taken]);
        self.taken += 1;
        match value.map_or_else(T::omitted, T::from_arg) {
            Ok(converted) => Ok(converted),
            Err(mismatch) => Err(self.signature.wrong_type(at, value, mismatch)),
        }
    }

    #[inline(always)]
    pub fn take_or<T: FromArg<'a>>(&mut self, default: impl FnOnce() -> T) -> PyResult<T> {
        if self.slots[self.taken].is_some() {
            return self.take();
        }
        self.taken += 1;
        Ok(default())
    }

    #[inline]
    pub fn rest(&self) -> PyResult<&'a [Value]> {
        Ok(self.args.positional().get(self.signature.positional..).unwrap_or_default())
    }

    #[inline]
    pub fn remaining(&self) -> PyResult<Args<'a>> {
        Ok(Args {
            values: &self.args.values[self.signature.positional.min(self.args.positional().len())..],
            ..self.args
        })
    }

    pub fn keywords(&self) -> PyResult<Keywords<'a>> {
        Ok(self.args.keywords().filter(|(name, _)| self.signature.keyword_position(name).is_none()).collect())
    }
}
