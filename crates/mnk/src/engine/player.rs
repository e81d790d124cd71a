//! The engine: shares the time between the solver and the search, and plays the lower levels.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::Duration,
};

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{choice::Choice, guided, level::Level, perfect, plain_moves};
use crate::{
    Cell, Error, ErrorCode, Game, Limits, Rules,
    judgement::{Judge, MODEL, NETWORK},
    lookahead::{
        alpha_beta::DECISIVE,
        deepen::{Opinion, Question, deepen},
        gravity,
        knobs::KNOBS,
        table::Table,
    },
    proof::Guide,
    search::Clock,
    solve::{Options, Solution, Value},
    tactics::{Field, mix},
};

/// An opponent. It keeps what it learns for the next move, so use one for a whole game.
///
/// With one thread and a limit on nodes and not on time, the same seed and the same calls give the
/// same moves.
#[derive(Default)]
pub struct Engine {
    pub(super) level: Level,
    pub(super) seed: u64,
    guide: Option<Arc<Guide>>,
    table: Table,
    /// The game that the table is about.
    rules: Option<Rules>,
    /// Whether the solver settled the last position, and so deserves more time for this one.
    was_settled: bool,
}

/// With no more empty cells than this, the solver is likely to settle a position.
const FEW_CELLS: usize = 50;

const MOST_CANDIDATES: usize = 100;

impl Engine {
    /// An engine at full strength, with the seed 0.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Sets how well it plays.
    #[must_use]
    pub fn level(self, level: Level) -> Engine {
        Engine { level, ..self }
    }

    /// Sets the seed of its choices among equal moves, and of a low level's mistakes.
    #[must_use]
    pub fn seed(self, seed: u64) -> Engine {
        Engine { seed, ..self }
    }

    /// Takes a seed from the system, so that it does not play the same game as the last engine did.
    #[must_use]
    pub fn random_seed(self) -> Engine {
        self.seed(RandomState::new().hash_one(()))
    }

    /// Plays the move of this proof wherever it has one, at any level.
    #[must_use]
    pub fn guide(self, guide: impl Into<Option<Arc<Guide>>>) -> Engine {
        Engine { guide: guide.into(), ..self }
    }

    /// Chooses a move. If `limits` has neither time nor nodes, it takes up to a second. The only
    /// error is a game that is over.
    pub fn best(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        self.best_with_progress(game, limits, |_| {})
    }

    /// Like [`Engine::best`], and calls `progress` on this thread after each depth of search.
    pub fn best_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Choice),
    ) -> Result<Choice, Error> {
        self.analyse(game, limits, 0, &[], &mut progress)
    }

    /// Like [`Engine::best`], and lists the best `count` moves as [`Choice::candidates`], or every
    /// legal move if those are fewer. They share the limits. More than 100 is an error.
    pub fn top(&mut self, game: &Game, limits: &Limits, count: usize) -> Result<Choice, Error> {
        self.analyse(game, limits, count, &[], &mut |_| {})
    }

    /// All of the above, without the `barred` moves unless there is no other.
    #[doc(hidden)]
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        count: usize,
        barred: &[Cell],
        progress: &mut dyn FnMut(&Choice),
    ) -> Result<Choice, Error> {
        if game.status().is_over() {
            return Err(Engine::game_is_over());
        }
        if count > MOST_CANDIDATES {
            let message = format!("at most {MOST_CANDIDATES} moves can be listed, not {count}");
            return Err(Error::new(ErrorCode::Syntax, message));
        }
        let limits = Engine::with_margin(limits).book(limits.book && self.level == Level::FULL);
        let clock = Clock::new(&limits);
        self.prepare_for(game);
        let moves = game.legal_moves();
        let mut barred: Vec<_> = moves.iter().copied().filter(|it| barred.contains(it)).collect();
        if barred.len() == moves.len() {
            barred.clear();
        }
        let count = count.min(moves.len() - barred.len());
        let limits = if count > 1 { clock.share(1.5 / (count + 1) as f64) } else { limits.clone() };
        let first = Clock::new(&limits);
        let mut choice = if barred.is_empty() {
            self.choose(game, &first, progress)
        } else {
            self.estimate(game, &barred, &first, progress)
        };
        clock.absorb(&first);
        self.was_settled = choice.value != Value::Unknown;
        if count > 0 {
            choice = self.add_candidates(choice, game, count, &barred, &clock);
        }
        Ok(Choice {
            book: clock.used_book(),
            nodes: clock.nodes(),
            elapsed: clock.elapsed(),
            ..choice
        })
    }

    pub(super) fn game_is_over() -> Error {
        Error::new(ErrorCode::GameOver, "the game is over, so there is no move to choose")
    }

    /// The limits, with a second if they have none, and less a little time for answering.
    pub(super) fn with_margin(limits: &Limits) -> Limits {
        let margin =
            |time: Duration| (time / 50).clamp(Duration::from_millis(2), Duration::from_millis(50));
        let time =
            limits.time_or(Duration::from_secs(1)).map(|time| time.saturating_sub(margin(time)));
        limits.clone().time(time)
    }

    /// Forgets what it has learned, if that was about other rules.
    pub(super) fn prepare_for(&mut self, game: &Game) {
        if self.rules.replace(game.rules()) != Some(game.rules()) {
            self.table = Table::default();
            self.was_settled = false;
        }
    }

    fn choose(
        &mut self,
        game: &Game,
        clock: &Clock<'_>,
        progress: &mut dyn FnMut(&Choice),
    ) -> Choice {
        if let Some((line, value)) =
            self.guide.as_ref().and_then(|it| guided::follow(it, game, clock))
        {
            let choice = unsearched(line[0], clock);
            return Choice { line, value, ..choice };
        }
        let position =
            game.board().cells().iter().fold(self.seed, |hash, &cell| mix(hash ^ u64::from(cell)));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(position);
        // Mirror images are equal moves, however they were found.
        let symmetry = game.rules().symmetries_keeping(game.board()).choose(&mut rng);
        let turned = |choice: &Choice| {
            let image = |&cell: &Cell| symmetry.map_or(cell, |it| it.image(cell));
            Choice {
                best: image(&choice.best),
                line: choice.line.iter().map(image).collect(),
                ..choice.clone()
            }
        };
        let mut progress = |choice: &Choice| progress(&turned(choice));
        let is_hasty = rng.random_range(0..100) < self.level.glances(game.rules());
        let glanced =
            is_hasty.then(|| self.level.glance(game.rules()).choose(game, &mut rng)).flatten();
        turned(&match glanced {
            Some(cell) => unsearched(cell, clock),
            None if self.level.uses_solver(game.rules()) => {
                self.at_full_strength(game, clock, &mut rng, &mut progress)
            }
            None => self.estimate(game, &[], clock, &mut progress),
        })
    }

    fn at_full_strength(
        &mut self,
        game: &Game,
        clock: &Clock<'_>,
        rng: &mut Xoshiro256PlusPlus,
        progress: &mut dyn FnMut(&Choice),
    ) -> Choice {
        let share = if self.was_settled || game.moves_left() <= FEW_CELLS { 0.6 } else { 0.02 };
        if let Some(settled) =
            perfect::settle(game, Options::new(), share, clock).and_then(|it| proved(it, clock))
        {
            return self.refine(settled, game, clock, rng, progress);
        }
        let estimate = self.estimate(game, &[], clock, progress);
        // A search that sees the end stops early, which leaves time to prove it.
        let sees_end = estimate.score.is_some_and(|score| score.abs() == FORCED_END);
        let solution = sees_end.then(|| perfect::best_play(game, 0.9, clock)).flatten();
        solution.and_then(|solution| proved(solution, clock)).unwrap_or(estimate)
    }

    /// Chooses among the moves that keep a proved value.
    fn refine(
        &mut self,
        settled: Choice,
        game: &Game,
        clock: &Clock<'_>,
        rng: &mut Xoshiro256PlusPlus,
        progress: &mut dyn FnMut(&Choice),
    ) -> Choice {
        if settled.value == Value::Draw {
            let best =
                perfect::trickiest_draws(game, clock).choose(rng).copied().unwrap_or(settled.best);
            return Choice { best, line: vec![best], ..settled };
        }
        let is_won = settled.value == Value::Win(game.to_move());
        match perfect::best_play(game, if is_won { 0.9 } else { 0.4 }, clock) {
            Some(solution) => proved(solution, clock).unwrap_or(settled),
            None if is_won => settled,
            // The opponent may not see the win, so the search looks for the most stubborn move.
            None => Choice {
                value: settled.value,
                score: None,
                ..self.estimate(game, &[], clock, progress)
            },
        }
    }

    pub(crate) fn estimate(
        &mut self,
        game: &Game,
        barred: &[Cell],
        clock: &Clock<'_>,
        progress: &mut dyn FnMut(&Choice),
    ) -> Choice {
        let depth = self.level.depth(game.rules()).min(clock.limits.depth);
        let choice = |opinion: &Opinion| Choice {
            line: opinion.line.clone(),
            score: Some(if opinion.score.abs() > DECISIVE {
                opinion.score.signum() * FORCED_END
            } else {
                opinion.score
            }),
            depth: opinion.depth,
            ..unsearched(opinion.line[0], clock)
        };
        let mut report = |opinion: &Opinion| progress(&choice(opinion));
        let question = Question { depth, barred, seed: mix(self.seed), knobs: *KNOBS };
        let opinion = match game.rules().has_gravity() {
            true => gravity::deepen(game, clock, &question, &mut report),
            false => self.look_ahead(game, clock, &question, &mut report),
        };
        opinion
            .map_or_else(|| unsearched(plain_moves::reflex(game, barred), clock), |it| choice(&it))
    }

    fn look_ahead(
        &mut self,
        game: &Game,
        clock: &Clock<'_>,
        question: &Question<'_>,
        report: &mut dyn FnMut(&Opinion),
    ) -> Option<Opinion> {
        let is_late = || clock.check().is_err();
        let field = (!is_late()).then(|| Field::of(game, is_late))??;
        // A larger table than the search can fill would only take time to clear.
        let expected = clock
            .limits
            .time
            .map_or(u64::MAX, |time| (2 * time.as_micros()).try_into().unwrap_or(u64::MAX));
        self.table.prepare(
            expected.min(clock.limits.nodes).min(1 << (8 + question.depth).min(30)),
            clock.limits.memory / 2,
        );
        let judge = Judge::new(&MODEL, Some(&NETWORK), &field);
        deepen(field, judge, &self.table, clock, question, report)
    }
}

/// The score of a position in which the search sees a forced win.
pub(crate) const FORCED_END: i32 = 10_000;

fn unsearched(best: Cell, clock: &Clock<'_>) -> Choice {
    Choice {
        best,
        line: vec![best],
        value: Value::Unknown,
        plies: None,
        score: None,
        depth: 0,
        book: clock.used_book(),
        nodes: clock.nodes(),
        elapsed: clock.elapsed(),
        candidates: Vec::new(),
    }
}

fn proved(solution: Solution, clock: &Clock<'_>) -> Option<Choice> {
    let choice = unsearched(solution.best?, clock);
    let line = if solution.line.is_empty() { choice.line } else { solution.line };
    Some(Choice { line, value: solution.value, plies: solution.plies, ..choice })
}
