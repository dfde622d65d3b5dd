//! Calls with `*` or `**`.

use smallvec::SmallVec;

use super::call::carry_on;
use super::take_all;
use crate::cps::closure::Unlinked;
use crate::cps::operand::{Operand, Shape};
use crate::runtime::call::{OwnedArgs, begin_call, with_spread};
use crate::runtime::prelude::*;

/// A call with `*` or one `**`, whose operands were all evaluated before any needs spreading.
pub fn at_once(callee: Operand, positional: Vec<(Operand, bool)>, mapping: Option<Operand>) -> Unlinked {
    Unlinked::general(move |at| {
        let callee = callee.take(at);
        let items: SmallVec<(Value, bool), 4> =
            positional.iter().map(|(item, starred)| (item.take(at), *starred)).collect();
        let mapping = mapping.as_ref().map(|mapping| mapping.take(at));
        with_spread(&callee, &items, mapping.as_ref(), |args| carry_on(at, begin_call(&callee, args)?))
    })
}

/// A call whose arguments were gathered in a list, and in a dictionary or `None`.
pub fn gathered(callee: Operand, positional: Operand, keywords: Operand) -> Unlinked {
    let operands = [callee, positional, keywords];
    Unlinked::general(move |at| {
        let [callee, positional, keywords] = take_all(at, &operands);
        let positional = positional.exact::<List>().map(|list| list.items.take()).unwrap_or_default();
        let args = OwnedArgs::new(positional, keywords.exact::<Dict>().map(|dict| &**dict))?;
        carry_on(at, begin_call(&callee, args.borrow())?)
    })
}
