//! The arguments of a call, which need no tuple or dictionary.

use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub struct Args<'a> {
    /// The positional arguments, then the value of each keyword.
    pub values: &'a [Value],
    /// Strings.
    pub names: &'a [Value],
}

/// What `**keywords` receives in a native function: pairs of name and value.
pub type Keywords<'a> = Vec<(&'a Value, &'a Value)>;

impl<'a> Args<'a> {
    #[inline(always)]
    pub fn new(values: &'a [Value]) -> Self {
        Self { values, names: &[] }
    }

    #[inline(always)]
    pub fn positional(self) -> &'a [Value] {
        &self.values[..self.values.len() - self.names.len()]
    }

    #[inline]
    pub fn keywords(self) -> impl Iterator<Item = (&'a Value, &'a Value)> {
        self.names.iter().zip(&self.values[self.values.len() - self.names.len()..])
    }

    /// Runs `work` on these arguments with one more in front.
    #[inline]
    pub fn with_first<R>(self, first: &Value, work: impl FnOnce(Args) -> R) -> R {
        crate::heap::with_prefix(first, self.values, |values| work(Args { values, names: self.names }))
    }

    pub fn to_owned(self) -> OwnedArgs {
        OwnedArgs { values: self.values.to_vec(), names: self.names.to_vec() }
    }

    /// The keyword arguments as a new dictionary.
    pub fn keyword_dict(self) -> PyResult<Dict> {
        let dict = Dict::default();
        self.keywords().try_for_each(|(name, value)| dict.set(name.clone(), value.clone()))?;
        Ok(dict)
    }
}

traced! {
    #[derive(Clone, Default)]
    pub struct OwnedArgs { pub values: Vec<Value>, pub names: Vec<Value> }
}

impl OwnedArgs {
    /// `*positional, **keywords`
    pub fn new(positional: Vec<Value>, keywords: Option<&Dict>) -> PyResult<Self> {
        let mut args = Self { values: positional, names: Vec::new() };
        for (name, value) in keywords.map(Dict::pairs).unwrap_or_default() {
            args.names.push(super::spread::require_keyword(name)?);
            args.values.push(value);
        }
        Ok(args)
    }

    pub fn borrow(&self) -> Args<'_> {
        Args { values: &self.values, names: &self.names }
    }
}
