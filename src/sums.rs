//! Sums: integer variables under linear equations and inequalities, and choices such as `x != y`.
//!
//! Start from [`System`], or from a [`Table`] with totals. Even finding one solution is NP-hard, so
//! give each call a budget that you can cancel. The budget can also
//! [choose the method](crate::Budget::with_method) of a count, and
//! [record](crate::Budget::with_stats) which one won.

pub use crate::linear::{
    Analysis, Conflict, Constraint, Expression, Observed, Optimum, Parametric, PolynomialError,
    Relation, System, SystemError, Table, TableError, Unbounded, Violation,
};
