//! Calls, and making functions and classes.

use super::Compiler;
use crate::syntax::Span;
use crate::syntax::tree::*;
use crate::vm::opcode::{HAS_ANNOTATIONS, HAS_CLOSURE, HAS_DEFAULTS, HAS_KEYWORD_DEFAULTS, Op};

fn spreads(arguments: &Arguments) -> bool {
    arguments.positional.iter().any(|item| item.starred) || arguments.keywords.iter().any(|(name, _)| name.is_none())
}

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, callee: &'a Expr, arguments: &'a Arguments) {
        let (ExprKind::Attribute(object, name), false) = (&callee.kind, spreads(arguments)) else {
            self.expression(callee);
            return self.call_top(arguments, 0);
        };
        let span = Span { start: self.blamed_start(name, callee.span), ..self.origin.span };
        if !arguments.keywords.is_empty() {
            self.expression(callee);
            return self.blaming(span, |this| this.call_top(arguments, 0));
        }
        self.expression(object);
        self.attribute(Op::LOAD_METHOD, name, callee.span);
        arguments.positional.iter().for_each(|item| self.expression(&item.value));
        self.blaming(span, |this| this.emit_count(Op::CALL_METHOD, arguments.positional.len()));
    }

    /// The callee and its first `pushed` arguments are on the stack.
    fn call_top(&mut self, arguments: &'a Arguments, pushed: usize) {
        let Arguments { positional, keywords } = arguments;
        if spreads(arguments) {
            match &positional[..] {
                [only] if only.starred && pushed == 0 => self.expression(&only.value),
                _ => self.display(Collection::Tuple, positional, pushed),
            }
            if !keywords.is_empty() {
                self.mapping(keywords, Op::DICT_MERGE, |this, name| this.load_constant(&Constant::Str(name.clone())));
            }
            return self.emit_with(Op::CALL_FUNCTION_EX, u32::from(!keywords.is_empty()));
        }
        positional.iter().for_each(|item| self.expression(&item.value));
        keywords.iter().for_each(|(_, value)| self.expression(value));
        let count = pushed + positional.len() + keywords.len();
        if keywords.is_empty() {
            return self.emit_count(Op::CALL_FUNCTION, count);
        }
        self.load_names(keywords.iter().filter_map(|(name, _)| name.as_ref()));
        self.emit_count(Op::CALL_FUNCTION_KW, count);
    }

    fn load_names(&mut self, names: impl Iterator<Item = &'a Ident>) {
        self.load_constant(&Constant::Tuple(names.cloned().map(Constant::Str).collect()));
    }

    pub(super) fn function(&mut self, function: &'a FunctionExpr) {
        let mut flags = 0;
        if !function.defaults.is_empty() {
            flags |= HAS_DEFAULTS;
            match super::displays::constant_tuple(function.defaults.iter().map(Some)) {
                Some(tuple) => self.load_constant(&tuple),
                None => {
                    function.defaults.iter().for_each(|default| self.expression(default));
                    self.emit_count(Op::BUILD_TUPLE, function.defaults.len());
                }
            }
        }
        if !function.keyword_defaults.is_empty() {
            flags |= HAS_KEYWORD_DEFAULTS;
            function.keyword_defaults.iter().for_each(|(_, default)| self.expression(default));
            self.load_names(function.keyword_defaults.iter().map(|(name, _)| name));
            self.emit_count(Op::BUILD_CONST_KEY_MAP, function.keyword_defaults.len());
        }
        if let Some(annotate) = function.annotate {
            flags |= HAS_ANNOTATIONS;
            self.make_function(annotate, 0);
        }
        self.make_function(function.unit, flags);
    }

    /// The values that `flags` announces are on the stack.
    pub(super) fn make_function(&mut self, child: u32, mut flags: u32) {
        let code = self.code.child(child);
        if !code.unit.captures.is_empty() {
            flags |= HAS_CLOSURE;
            for capture in &code.unit.captures {
                self.emit_with(Op::LOAD_CLOSURE, self.cell_index(capture.from));
            }
            self.emit_count(Op::BUILD_TUPLE, code.unit.captures.len());
        }
        let index = self.intern_constant(format!("Code({child})"), || code.to_value());
        self.emit_with(Op::LOAD_CONST, index);
        self.load_constant(&Constant::Str(code.unit.qualname.clone()));
        self.emit_with(Op::MAKE_FUNCTION, flags);
    }

    pub(super) fn class(&mut self, body: u32, arguments: &'a Arguments) {
        self.emit(Op::LOAD_BUILD_CLASS);
        self.make_function(body, 0);
        self.load_constant(&Constant::Str(self.code.unit.children[body as usize].name.clone()));
        self.call_top(arguments, 2);
    }
}
