//! `mnk._native`. It translates between Python and the library, and holds no game logic. Results
//! with many fields cross as the library's JSON, which `python/mnk` turns into data classes.

mod arrays;
mod classic;
mod convert;
mod environment;
mod errors;
mod game;
mod records;
mod search;
mod tree;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{batch_canonical, batch_judge, batch_legal_moves, batch_values},
        classic::{TicTacToe, get_winner, tictactoe},
        environment::Environment,
        game::Game,
        records::{Record, format_of, header, judge_all, judge_one, judge_parts, read, write_file},
        search::{Engine, review, solve, solve_in_parts, verify},
        tree::Tree,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
