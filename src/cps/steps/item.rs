//! Subscripts and unpacking.

use super::call::carry_on;
use super::{computing, general, performing};
use crate::cps::closure::{At, Jump, Unlinked, fast, fast_value, tier};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::runtime::call::{Begun, frame_for};
use crate::runtime::containers::Slice;
use crate::runtime::exec::Frame;
use crate::runtime::prelude::*;

pub fn get(container: Operand, key: Operand) -> Unlinked {
    let (operands, lent) = ([container.clone(), key.clone()], [container.clone(), key.clone()]);
    let general = general(move |at| {
        let begun = at.lending(&lent, |values| match at.step.cache.find_subscript(&values[0], Special::GetItem) {
            Some(method) => frame_for(&method, None, Args::new(values), 0).map(Frame::begin),
            None => ops::get_item(&values[0], &values[1]).map(Begun::Done),
        });
        carry_on(at, begun?)
    });
    let general = tier!(general, |at| {
        let method = operands[0].with(at, |container| at.step.cache.native_method(container))?;
        Some(at.unless_raised(at.call_native(method, None, &operands, false), |item| at.give(item)))
    });
    let (subject, word) = (container.clone(), key.clone());
    let general = tier!(general, |at| {
        let item = subject.with(at, |container| ops::quick_lookup(container, word.word(at)))?;
        Some(at.give(item).dropping(subject.release(at)))
    });
    if matches!(&key, Operand::Constant(key) if key.small_int().is_none()) {
        return Unlinked::without_fast(general);
    }
    // The fast closure takes only keys held in the word, which need no releasing.
    let key = if let Operand::Temporary(slot) = key { Operand::Slot(slot) } else { key };
    by_shape!(container => by_shape!(key => fast_value!(general, |at| {
        let item = container.with(at, |container| key.with(at, |key| ops::quick_item(container, key)))?;
        Some(at.give(item).dropping(container.release(at)))
    })))
}

/// The operands are the container, and the start, stop and step.
pub fn get_slice(operands: [Operand; 4]) -> Unlinked {
    Unlinked::general(computing(operands, |_, [container, start, stop, step]| {
        ops::get_slice(container, Slice { start: start.clone(), stop: stop.clone(), step: step.clone() })
    }))
}

pub fn set(container: Operand, key: Operand, value: Operand) -> Unlinked {
    let operands = [container.clone(), key.clone(), value.clone()];
    let general = performing(operands.clone(), |at, [container, key, value]| {
        at.step.cache.find_subscript(&container, Special::SetItem);
        ops::set_item(&container, &key, value)
    });
    let general = tier!(general, |at| {
        let method = operands[0].with(at, |container| at.step.cache.native_method(container))?;
        Some(at.unless_raised(at.call_native(method, None, &operands, false), |_| at.proceed()))
    });
    let (subject, word, item) = (container.clone(), key.clone(), value.clone());
    let general = tier!(general, |at| {
        let old = subject.with(at, |container| {
            let dict = container.exact::<Dict>()?;
            Some(dict.replace_at(dict.find_identical(word.word(at))?, item.take(at)))
        })?;
        Some(at.proceed().dropping(Some(old)).dropping(subject.release(at)))
    });
    by_shape!(container => fast!(general, |at| {
        let index = Index(key.word(at).small_int()?);
        let old = container.with(at, |container| ops::quick_replace(container, index, || value.take(at)))?;
        Some(at.proceed().dropping(Some(old)).dropping(container.release(at)))
    }))
}

/// Stores the items in `slots`.
pub fn unpack(source: Operand, slots: Vec<u32>, starred: Option<usize>) -> Unlinked {
    let (subject, targets) = (source.clone(), slots.clone());
    let general = general(move |at| {
        let source = subject.take(at);
        let store = |(&slot, item): (&u32, Value)| at.slot(slot).set(item);
        let fits = |len| len == targets.len() && starred.is_none();
        if let Some(items) = ops::tuple_items(&source).filter(|items| fits(items.len())) {
            targets.iter().zip(items.iter().cloned()).for_each(store);
        } else if let Some(list) = source.exact::<List>().filter(|list| fits(list.len())) {
            targets.iter().zip(list.items.borrow().iter().cloned()).for_each(store);
        } else {
            targets.iter().zip(ops::unpack(&source, targets.len(), starred)?).for_each(store);
        }
        Ok(at.proceed())
    });
    #[inline(always)]
    fn spread(at: At, source: &impl Shape, slots: &[u32]) -> Option<Jump> {
        source
            .with(at, |source| source.exact::<Tuple>().filter(|tuple| tuple.items().len() == slots.len()).map(drop))?;
        let tuple = source.take(at).into_exact::<Tuple>().ok()?;
        slots.iter().zip(tuple.items()).for_each(|(&slot, item)| at.slot(slot).set(item.clone()));
        tuple.drop_inline();
        Some(at.proceed().tidying())
    }
    match (&slots[..], source) {
        _ if starred.is_some() => Unlinked::general(general),
        (&[first, second], source) => by_shape!(source => fast!(general, |at| {
            source.with(at, |source| source.exact::<Tuple>().filter(|tuple| Gc::is_simple_pair(tuple)).map(drop))?;
            let [one, two] = source.take(at).into_exact::<Tuple>().map_err(std::mem::forget).ok()?.into_pair();
            let replaced = [at.slot(first).replace(one), at.slot(second).replace(two)];
            Some(replaced.into_iter().fold(at.proceed(), |jump, old| jump.dropping(Some(old))))
        })),
        (_, source) => fast!(general, |at| spread(at, &source, &slots)),
    }
}
