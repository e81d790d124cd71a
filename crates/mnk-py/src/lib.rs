//! `mnk._native`. It translates between Python and the library, and holds no game logic. Results
//! with many fields cross as the library's JSON, which `python/mnk` turns into data classes.

mod arrays;
mod check;
mod classic;
mod convert;
mod environment;
mod errors;
mod explore;
mod game;
mod live;
mod pool;
mod records;
mod search;
mod tree;
mod waiting;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{
            batch_canonical, batch_judge, batch_legal_moves, batch_step, batch_values, cell_orders,
        },
        check::Check,
        classic::{TicTacToe, get_winner, tictactoe},
        environment::Environment,
        explore::Collection,
        game::Game,
        live::LiveGame,
        records::{
            Record, format_of, game_files, header, judge_all, judge_one, judge_parts, read,
            write_file,
        },
        search::{Engine, puzzles, review, solve, verify},
        tree::Tree,
        worker::{Report, Worker},
    };

    /// Runs the `mnk` command, and returns its exit status.
    #[pyo3::pyfunction]
    fn command(py: pyo3::Python<'_>, args: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| mnk_cli::run(args))
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
