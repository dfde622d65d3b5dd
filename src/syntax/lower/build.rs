//! Short ways to make the nodes that sugar turns into.

use crate::syntax::tree::{
    Arguments, Block, Collection, CompareOp, Constant, Expr, ExprKind, FunctionExpr, Item, Stmt, StmtKind, Target,
    TargetKind, Variable,
};
use crate::syntax::{Intrinsic, Span};

/// Makes nodes that all have one span.
#[derive(Clone, Copy)]
pub struct At(pub Span);

pub fn item(value: Expr) -> Item {
    Item { value, starred: false }
}

impl At {
    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    pub fn stmt(self, kind: StmtKind) -> Stmt {
        Stmt { kind, span: self.0 }
    }

    pub fn constant(self, constant: Constant) -> Expr {
        self.expr(ExprKind::Constant(constant))
    }

    pub fn none(self) -> Expr {
        self.constant(Constant::None)
    }

    pub fn bool(self, truth: bool) -> Expr {
        self.constant(Constant::Bool(truth))
    }

    pub fn int(self, number: usize) -> Expr {
        self.constant(Constant::Int(number as i64))
    }

    pub fn text(self, text: &str) -> Expr {
        self.constant(Constant::Str(text.into()))
    }

    pub fn load(self, variable: Variable) -> Expr {
        self.expr(ExprKind::Variable(variable))
    }

    pub fn bind(self, variable: Variable, value: Expr) -> Expr {
        self.expr(ExprKind::Bind(variable, value.into()))
    }

    pub fn tuple(self, items: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::Display(Collection::Tuple, items.into_iter().map(item).collect()))
    }

    pub fn subscript(self, container: Expr, index: Expr) -> Expr {
        self.expr(ExprKind::Subscript(container.into(), index.into()))
    }

    pub fn compare(self, left: Expr, op: CompareOp, right: Expr) -> Expr {
        self.expr(ExprKind::Compare(left.into(), vec![(op, right)]))
    }

    pub fn is_not_none(self, value: Expr) -> Expr {
        self.compare(value, CompareOp::IsNot, self.none())
    }

    pub fn conditional(self, test: Expr, then: Expr, otherwise: Expr) -> Expr {
        self.expr(ExprKind::Conditional { test: test.into(), then: then.into(), otherwise: otherwise.into() })
    }

    pub fn call(self, callee: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let arguments = Arguments { positional: arguments.into_iter().map(item).collect(), keywords: Vec::new() };
        self.expr(ExprKind::Call(callee.into(), arguments))
    }

    pub fn intrinsic(self, intrinsic: Intrinsic, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::Intrinsic(intrinsic, arguments.into_iter().collect()))
    }

    pub fn function(self, unit: u32, defaults: Vec<Expr>) -> Expr {
        self.expr(ExprKind::Function(
            FunctionExpr { unit, defaults, keyword_defaults: Vec::new(), annotate: None }.into(),
        ))
    }

    pub fn target(self, kind: TargetKind) -> Target {
        Target { kind, span: self.0 }
    }

    pub fn assign(self, variable: Variable, value: Expr) -> Stmt {
        self.stmt(StmtKind::Assign { targets: vec![self.target(TargetKind::Variable(variable))], value })
    }

    pub fn assign_item(self, container: Expr, index: Expr, value: Expr) -> Stmt {
        let target = self.target(TargetKind::Subscript(container.into(), index.into()));
        self.stmt(StmtKind::Assign { targets: vec![target], value })
    }

    pub fn give(self, value: Expr) -> Stmt {
        self.stmt(StmtKind::Return(Some(value)))
    }

    pub fn when(self, test: Expr, body: Block) -> Stmt {
        self.stmt(StmtKind::If { branches: vec![(test, body)], otherwise: Block::new() })
    }
}
