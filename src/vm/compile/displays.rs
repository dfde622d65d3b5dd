//! Tuples, lists, sets and dictionaries, written out or as comprehensions.

use super::{Access, Compiler};
use crate::syntax::tree::*;
use crate::vm::opcode::Op;

pub(super) fn constant_tuple<'a>(items: impl Iterator<Item = Option<&'a Expr>>) -> Option<Constant> {
    let constant = |item: Option<&Expr>| match &item?.kind {
        ExprKind::Constant(constant) => Some(constant.clone()),
        _ => None,
    };
    items.map(constant).collect::<Option<_>>().map(Constant::Tuple)
}

fn constant_items(items: &[Item]) -> Option<Constant> {
    constant_tuple(items.iter().map(|item| (!item.starred).then_some(&item.value)))
}

impl<'a> Compiler<'a> {
    /// What follows `in`. Nothing can change it, so a list of constants may as well be a tuple.
    pub(super) fn searched(&mut self, container: &'a Expr) {
        match &container.kind {
            ExprKind::Display(Collection::List, items) if let Some(tuple) = constant_items(items) => {
                self.within(container.span, |this| this.load_constant(&tuple))
            }
            _ => self.expression(container),
        }
    }

    /// The first `pushed` items are on the stack already, and are not among `items`.
    pub(super) fn display(&mut self, collection: Collection, items: &'a [Item], pushed: usize) {
        match (collection, constant_items(items).filter(|_| pushed == 0)) {
            (Collection::Tuple, Some(tuple)) => return self.load_constant(&tuple),
            (Collection::List, Some(tuple)) if items.len() > 2 => {
                self.emit_with(Op::BUILD_LIST, 0);
                self.load_constant(&tuple);
                return self.emit_with(Op::LIST_EXTEND, 1);
            }
            (Collection::Set, Some(tuple)) if items.len() > 2 => {
                self.load_constant(&tuple);
                return self.emit_count(Op::BUILD_CONST_SET, items.len());
            }
            _ => {}
        }
        let (plain, rest) = items.split_at(items.iter().position(|item| item.starred).unwrap_or(items.len()));
        plain.iter().for_each(|item| self.expression(&item.value));
        let (build, add, extend) = match collection {
            Collection::Tuple if rest.is_empty() => return self.emit_count(Op::BUILD_TUPLE, pushed + plain.len()),
            Collection::Tuple | Collection::List => (Op::BUILD_LIST, Op::LIST_APPEND, Op::LIST_EXTEND),
            Collection::Set => (Op::BUILD_SET, Op::SET_ADD, Op::SET_UPDATE),
        };
        self.emit_count(build, pushed + plain.len());
        for item in rest {
            self.expression(&item.value);
            self.emit_with(if item.starred { extend } else { add }, 1);
        }
        if collection == Collection::Tuple {
            self.emit(Op::LIST_TO_TUPLE);
        }
    }

    pub(super) fn dict_display(&mut self, entries: &'a [(Option<Expr>, Expr)]) {
        match constant_tuple(entries.iter().map(|(key, _)| key.as_ref())) {
            Some(keys) if entries.len() > 1 => {
                entries.iter().for_each(|(_, value)| self.expression(value));
                self.load_constant(&keys);
                self.emit_count(Op::BUILD_CONST_KEY_MAP, entries.len());
            }
            _ => self.mapping(entries, Op::DICT_UPDATE, Self::expression),
        }
    }

    /// A dictionary from runs of pairs and from `**value`s, joined by the instruction `merge`.
    pub(super) fn mapping<K>(&mut self, entries: &'a [(Option<K>, Expr)], merge: Op, key: impl Fn(&mut Self, &'a K)) {
        let starts_with_pairs = entries.first().is_some_and(|(key, _)| key.is_some());
        if !starts_with_pairs {
            self.emit_with(Op::BUILD_MAP, 0);
        }
        for (at, run) in entries.chunk_by(|left, right| left.0.is_some() && right.0.is_some()).enumerate() {
            for (name, value) in run {
                name.iter().for_each(|name| key(self, name));
                self.expression(value);
            }
            if run[0].0.is_some() {
                self.emit_count(Op::BUILD_MAP, run.len());
            }
            if at > 0 || !starts_with_pairs {
                self.emit_with(merge, 1);
            }
        }
    }

    pub(super) fn comprehension(&mut self, comprehension: &'a Comprehension) {
        let (build, add, key, value) = match &comprehension.output {
            Output::List(item) => (Op::BUILD_LIST, Op::LIST_APPEND, None, item),
            Output::Set(item) => (Op::BUILD_SET, Op::SET_ADD, None, item),
            Output::Dict(key, value) => (Op::BUILD_MAP, Op::MAP_ADD, Some(key), value),
        };
        let index = self.tables.comprehensions.len();
        self.tables.comprehensions.push(comprehension.slots.clone());
        self.emit_count(Op::SETUP_COMPREHENSION, index);
        self.emit_with(build, 0);
        let mut iterations = Vec::new();
        for clause in &comprehension.clauses {
            let iteration = self.begin_iteration(&clause.iterable, clause.is_async);
            self.target(&clause.target, Access::Store);
            clause.conditions.iter().for_each(|condition| self.jump_if(condition, false, iteration.next));
            iterations.push(iteration);
        }
        key.into_iter().chain([value]).for_each(|part| self.expression(part));
        let span = crate::syntax::Span { start: key.unwrap_or(value).span.start, end: value.span.end };
        self.blaming(span, |this| this.emit_count(add, iterations.len() + 1));
        iterations.into_iter().rev().for_each(|iteration| self.end_iteration(iteration));
        self.emit_count(Op::END_COMPREHENSION, index);
    }
}
