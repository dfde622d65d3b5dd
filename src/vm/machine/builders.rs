//! The instructions that build containers, strings, functions and classes, and those that unpack.

use super::Machine;
use crate::runtime::call::{extend_arguments, merge_keywords};
use crate::runtime::containers::{Set, Slice};
use crate::runtime::exec::{Code, Function};
use crate::runtime::native::BuiltinFunction;
use crate::runtime::objects::classes::build_class;
use crate::runtime::prelude::*;
use crate::runtime::text::{format_field, join_pieces};
use crate::syntax::tree::Conversion;
use crate::vm::opcode::{HAS_ANNOTATIONS, HAS_CLOSURE, HAS_DEFAULTS, HAS_KEYWORD_DEFAULTS, HAS_SPEC, Op};

const CONVERSIONS: [Option<Conversion>; 4] =
    [None, Some(Conversion::Str), Some(Conversion::Repr), Some(Conversion::Ascii)];

natives! { CLASS_BUILDER for "builtins":
    fn __build_class__(body: &Obj<Function>, _name: &Value, ..args) -> PyResult {
        build_class(body, args)
    }
}

/// An operand whose type the compiler has settled.
fn known<T: crate::heap::Body>(operand: Value) -> Gc<T> {
    operand.into_exact().expect("the compiler put it there")
}

fn dict_of(pairs: impl ExactSizeIterator<Item = (Value, Value)>) -> PyResult {
    let dict = Dict::with_capacity(pairs.len());
    pairs.into_iter().try_for_each(|(key, value)| dict.set(key, value))?;
    Ok(dict.into())
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn build(&mut self, op: Op, arg: usize) -> PyResult<()> {
        let stack = &mut self.stack;
        let result = match op {
            Op::BUILD_TUPLE => {
                let items = stack.pop_slots(arg);
                Tuple::from_fn(arg, |at| items[at].take())
            }
            Op::BUILD_LIST => List::new(stack.pop_slots(arg).iter().map(ValueCell::take).collect()).into(),
            Op::LIST_TO_TUPLE => Tuple::from_vec(known::<List>(stack.pop()).items.take()),
            Op::BUILD_SET => {
                let set = Set::default();
                stack.pop_many(arg).into_iter().try_for_each(|item| set.add(item))?;
                set.into()
            }
            Op::BUILD_CONST_SET => Set::from_constants(known::<Tuple>(stack.pop()).items())?.into(),
            Op::BUILD_MAP => dict_of(stack.pop_slots(2 * arg).chunks(2).map(|pair| (pair[0].take(), pair[1].take())))?,
            Op::BUILD_CONST_KEY_MAP => {
                let keys = known::<Tuple>(stack.pop());
                dict_of(keys.items().iter().cloned().zip(stack.pop_slots(arg).iter().map(ValueCell::take)))?
            }
            Op::BUILD_SLICE => {
                let step = if arg == 3 { stack.pop() } else { Value::NONE };
                let (start, stop) = stack.pop_pair();
                Slice { start, stop, step }.into()
            }
            Op::FORMAT_VALUE => {
                let spec = (arg as u32 & HAS_SPEC != 0).then(|| stack.pop());
                format_field(&stack.pop(), CONVERSIONS[arg & 3], spec.as_ref())?.into()
            }
            Op::BUILD_STRING => join_pieces(&stack.pop_many(arg))?,
            Op::LOAD_BUILD_CLASS => BuiltinFunction { def: &CLASS_BUILDER[0], receiver: Value::UNBOUND }.into(),
            Op::MAKE_FUNCTION => self.make_function(arg as u32),
            Op::UNPACK_SEQUENCE => return self.unpack(arg, None),
            Op::UNPACK_EX => return self.unpack((arg & 0xFF) + 1 + (arg >> 8), Some(arg & 0xFF)),
            _ => return self.add_to_container(op, arg),
        };
        self.stack.push(result);
        Ok(())
    }

    /// The container is at `depth` once the operands are off the stack.
    fn add_to_container(&mut self, op: Op, depth: usize) -> PyResult<()> {
        let value = self.stack.pop();
        let key = (op == Op::MAP_ADD).then(|| self.stack.pop());
        let container = self.stack.at(depth).get();
        match op {
            Op::LIST_APPEND => {
                known::<List>(container).push(value);
                Ok(())
            }
            Op::LIST_EXTEND => extend_arguments(&known::<List>(container), &value, None),
            Op::SET_ADD => known::<Set>(container).add(value),
            Op::SET_UPDATE => known::<Set>(container).extend_from(&value),
            Op::MAP_ADD => known::<Dict>(container).set(key.into(), value),
            Op::DICT_UPDATE => ops::merge_into_display(&known::<Dict>(container), &value),
            Op::DICT_MERGE => merge_keywords(&known::<Dict>(container), &value, &self.stack.at(depth + 2).get()),
            _ => unreachable!("{op:?} has no routine"),
        }
    }

    fn unpack(&mut self, count: usize, starred: Option<usize>) -> PyResult<()> {
        let iterable = self.stack.pop();
        match iterable.exact::<Tuple>().filter(|tuple| starred.is_none() && tuple.items().len() == count) {
            Some(tuple) => tuple.items().iter().rev().for_each(|item| self.stack.push(item.clone())),
            None => ops::unpack(&iterable, count, starred)?.into_iter().rev().for_each(|item| self.stack.push(item)),
        }
        Ok(())
    }

    fn make_function(&mut self, flags: u32) -> Value {
        let (code, _qualname) = self.stack.pop_pair();
        let mut operand = |flag| (flags & flag != 0).then(|| self.stack.pop());
        let closure = operand(HAS_CLOSURE).map(known::<Tuple>);
        let cells = closure.as_ref().map_or(&[][..], |closure| closure.items());
        let function =
            Function::create(known::<Code>(code), self.frame.function.globals.clone(), |at| cells[at].clone());
        if let Some(annotate) = operand(HAS_ANNOTATIONS) {
            function.details().annotate.set(annotate);
        }
        if let Some(defaults) = operand(HAS_KEYWORD_DEFAULTS) {
            function.details().keyword_defaults.set(defaults);
        }
        function.defaults.set(operand(HAS_DEFAULTS).into());
        function.into()
    }
}
