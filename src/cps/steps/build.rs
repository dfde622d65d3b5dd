//! Making containers, functions and classes.

use super::{compute, compute_from_all, general, never, perform, take_all};
use crate::cps::closure::{At, Unlinked, fast, fast_value};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::heap::Room;
use crate::runtime::call::{OwnedArgs, extend_arguments};
use crate::runtime::containers::Set;
use crate::runtime::exec::{self, Code, Frame, Function};
use crate::runtime::objects::classes::build_class;
use crate::runtime::prelude::*;
use crate::runtime::text::format_field;
use crate::syntax::tree::{Collection, Conversion};

pub fn collection(kind: Collection, items: Vec<Operand>) -> Unlinked {
    fn tuple<const N: usize>(items: [Operand; N]) -> Unlinked {
        let taken = items.clone();
        let general = general(move |at| Ok(at.give(Tuple::of(take_all(at, &taken)))));
        fast_value!(general, |at| Some(
            at.give(
                Room::at_hand(N)?
                    .fill(
                        Tuple {},
                        N,
                        #[inline(always)]
                        |index| items[index].take(at)
                    )
                    .into()
            )
        ))
    }
    match (kind, &items[..]) {
        (Collection::Tuple, [a, b]) => tuple([a.clone(), b.clone()]),
        (Collection::Tuple, [a, b, c]) => tuple([a.clone(), b.clone(), c.clone()]),
        (Collection::Tuple, _) => {
            fast_value!(never(), |at| { Some(at.give(Tuple::from_fn(items.len(), |index| items[index].take(at)))) })
        }
        (Collection::List, _) => {
            Unlinked::general(move |at| Ok(at.give(items.iter().map(|item| item.take(at)).collect::<Vec<_>>().into())))
        }
        (Collection::Set, _) if items.len() > 2 && items.iter().all(|item| matches!(item, Operand::Constant(_))) => {
            compute_from_all(items, |_, items| Set::from_constants(items).map(Value::from))
        }
        (Collection::Set, _) => compute_from_all(items, |_, items| {
            let set = Set::default();
            items.iter().try_for_each(|item| set.add(item.clone())).map(|()| set.into())
        }),
    }
}

/// Keys and values alternate.
pub fn dict(entries: Vec<Operand>) -> Unlinked {
    let name = |key: &Operand| if let Operand::Constant(key) = key { key.exact_text().cloned() } else { None };
    let names: Option<Vec<Text>> = entries.iter().step_by(2).map(name).collect();
    if let Some(names) = names.filter(|names| names.iter().enumerate().all(|(at, name)| !names[..at].contains(name))) {
        // Distinct strings need no searching, and their hashes are known.
        let hashed = names.into_iter().map(|name| (ops::hash_text(&name), Value::from(name)));
        let entries: Vec<_> = hashed.zip(entries.into_iter().skip(1).step_by(2)).collect();
        return Unlinked::general(move |at| {
            let dict = Gc::new(Dict::with_capacity(entries.len()));
            entries.iter().for_each(|((hash, name), value)| dict.push_new(name.clone(), *hash, value.take(at)));
            Ok(at.give(dict.into()))
        });
    }
    compute_from_all(entries, |_, entries| {
        let dict = Dict::with_capacity(entries.len() / 2);
        entries
            .as_chunks::<2>()
            .0
            .iter()
            .try_for_each(|entry| dict.set(entry[0].clone(), entry[1].clone()))
            .map(|()| dict.into())
    })
}

/// Adds to the list or set in `slot`.
pub fn add(slot: u32, item: Operand) -> Unlinked {
    let general =
        super::performing([Operand::Slot(slot), item.clone()], |_, [items, item]| match items.exact::<List>() {
            Some(list) => list.push_within_limit(item),
            None => items.exact::<Set>().map_or(Ok(()), |set| set.add(item)),
        });
    by_shape!(item => fast!(general, |at| {
        at.lend_slot(slot).exact::<List>()?.push_if_room(|| item.take(at))?;
        Some(at.proceed())
    }))
}

/// `*iterable`, into the list or set in `slot`. `callee` is for the error message.
pub fn extend(slot: u32, iterable: Operand, callee: Option<Operand>) -> Unlinked {
    perform([Operand::Slot(slot), iterable], move |at, [items, iterable]| match items.exact::<List>() {
        Some(list) => extend_arguments(list, &iterable, callee.as_ref().map(|callee| callee.take(at)).as_ref()),
        None => items.exact::<Set>().map_or(Ok(()), |set| set.extend_from(&iterable)),
    })
}

/// `defaults` is a tuple and `keyword_defaults` a dictionary; either may be `None`.
pub fn function(code: Gc<Code>, defaults: Operand, keyword_defaults: Operand, annotate: Option<Gc<Code>>) -> Unlinked {
    compute([defaults, keyword_defaults], move |at, [defaults, keyword_defaults]| {
        let function = Function::defined_in(&at.frame, &code);
        function.defaults.set(defaults);
        if !keyword_defaults.is_none() {
            function.details().keyword_defaults.set(keyword_defaults);
        }
        if let Some(annotate) = &annotate {
            function.details().annotate.set(Function::defined_in(&at.frame, annotate).into());
        }
        Ok(function.into())
    })
}

pub fn generator_expression(code: Gc<Code>, iterable: Operand, is_async: bool) -> Unlinked {
    compute([iterable], move |at, [iterable]| {
        let mut iterator = if is_async { ops::async_iter(&iterable)? } else { ops::iter(&iterable)? };
        code.prepare()?;
        let frame =
            Frame::with_arguments(Function::defined_in(&at.frame, &code), 1, 0, |_| std::mem::take(&mut iterator));
        Ok(exec::generator::wrap(frame))
    })
}

/// `bases` is a list, and `keywords` a dictionary or `None`.
pub fn class(code: Gc<Code>, bases: Operand, keywords: Operand) -> Unlinked {
    let operands = [bases, keywords];
    Unlinked::general(move |at: At| {
        let [bases, keywords] = take_all(at, &operands);
        let args = OwnedArgs::new(ops::collect(&bases)?, keywords.exact::<Dict>().map(|dict| &**dict))?;
        Ok(at.give(build_class(&Function::defined_in(&at.frame, &code), args.borrow())?))
    })
}

/// One field of an f-string. `spec` is a string or `None`.
pub fn field(value: Operand, conversion: Option<Conversion>, spec: Operand) -> Unlinked {
    let is_plain = conversion.is_none() && matches!(&spec, Operand::Constant(spec) if spec.is_none());
    let general = super::computing([value.clone(), spec], move |_, [value, spec]| {
        format_field(value, conversion, Some(spec).filter(|spec| !spec.is_none())).map(Value::from)
    });
    if !is_plain {
        return Unlinked::general(general);
    }
    fast_value!(general, |at| match value.word(at).small_int() {
        Some(number) => Some(at.give(ops::decimal(number).into())),
        None => value.with(at, |value| value.exact_text().is_some()).then(|| at.give(value.take(at))),
    })
}
