//! `sumgrid._native`: the library's calls, with Python's lock released and its signals heard.
//!
//! The classes that users see are in `../sumgrid`, and `../sumgrid/_native.pyi` has the types.

mod estimates;
mod family;
mod fault;
mod grids;
mod limits;
mod pinemi;
mod puzzle;
mod reading;
mod solutions;
mod systems;
mod tables;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::estimates::{estimate, estimate_so_far, expect_error, pooled};
    #[pymodule_export]
    use crate::grids::{beautiful, beautiful_state, explain_beautiful, reduce};
    #[pymodule_export]
    use crate::limits::{Limits, panic};
    #[pymodule_export]
    use crate::pinemi::{
        board, board_state, count_up_to, explain, generate, hint, mend, solve_many, svg,
    };
    #[pymodule_export]
    use crate::puzzle::Puzzle;
    #[pymodule_export]
    use crate::reading::{
        read_beautiful, read_beautiful_all, read_board, read_boards, read_system, read_table,
    };
    #[pymodule_export]
    use crate::solutions::Stream;
    #[pymodule_export]
    use crate::systems::{
        add_constraints, add_variable, formula, give, givens, inequalities, names, pop_variable,
        rules, split, system,
    };
    #[pymodule_export]
    use crate::tables::{fisher, observed, table, table_state, table_system};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
