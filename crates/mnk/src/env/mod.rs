//! Many games stepped in one call, for the Python package's environments.
//!
//! An action is a cell's row-major number, or under gravity a column. Results go into the caller's buffers, each of which has
//! the same number of values for every game.

mod opponent;

pub use opponent::Opponent;
use opponent::{Rival, random_move};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Error, ErrorCode, Game, Limits, Move, MoveError, Player, Rules};

/// When a finished game starts again. These are Gymnasium's modes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autoreset {
    /// On the next step, which ignores its action.
    #[default]
    NextStep,
    /// In the step that ends it.
    SameStep,
    /// Only on [`Environment::reset`]. Until then, it ignores its actions and stays ended.
    Disabled,
}

/// How an environment behaves. The default is self-play, with an error for an illegal action.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// When a finished game starts again.
    pub autoreset: Autoreset,
    /// Whether an illegal action loses its game, in place of being an error.
    pub illegal_loses: bool,
    /// Who answers each action. Without one, actions are for both sides in turn.
    pub opponent: Option<Opponent>,
    /// The agent's side against an opponent; `None` draws it anew for each game.
    pub side: Option<Player>,
    /// The limits of each of the opponent's searches.
    pub limits: Limits,
}

struct Slot {
    game: Game,
    /// Whom the next observation is for.
    viewer: Player,
    /// A game that was lost by an illegal action is over too.
    is_over: bool,
    /// The order of a game's legal moves, and so each sample, depends on the games before it.
    /// After a new seed, the next reset must forget those.
    is_stale: bool,
}

/// A batch of games with the same rules.
pub struct Environment {
    slots: Vec<Slot>,
    rules: Rules,
    /// The move of each action.
    moves: Vec<Move>,
    settings: Settings,
    rival: Option<Rival>,
    rng: Xoshiro256PlusPlus,
}

/// The most cells of all games together, which take about half a gigabyte.
const MOST_CELLS: usize = 1 << 25;

impl Environment {
    /// `count` new games, with the seed 0.
    pub fn new(rules: Rules, count: usize, settings: Settings) -> Result<Environment, Error> {
        if count.saturating_mul(rules.area().max(32)) > MOST_CELLS {
            let message = format!(
                "an environment holds up to {} games of {rules}",
                MOST_CELLS / rules.area().max(32)
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        if settings.opponent.is_some() && settings.side != Some(Player::One) && rules.k() == 1 {
            return Err(Error::new(
                ErrorCode::BadGame,
                "with K = 1, the second player never moves",
            ));
        }
        let game = Game::new(rules);
        let mut environment = Environment {
            rules,
            moves: (0..rules.actions() as i64).map(|action| rules.move_of(action)).collect(),
            slots: (0..count)
                .map(|_| Slot {
                    game: game.clone(),
                    viewer: Player::One,
                    is_over: false,
                    is_stale: false,
                })
                .collect(),
            rival: settings
                .opponent
                .map(|opponent| Rival::new(opponent, &game, &settings.limits))
                .transpose()?,
            settings,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        };
        (0..count).for_each(|index| environment.reset(index));
        Ok(environment)
    }

    /// Seeds the sampled actions, the agent's sides and the opponent. Once every game has been
    /// reset, all that follows depends only on the seed and the actions.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.slots.iter_mut().for_each(|slot| slot.is_stale = true);
    }

    /// The game at `index`, if there is one.
    pub fn game(&self, index: usize) -> Option<&Game> {
        self.slots.get(index).map(|slot| &slot.game)
    }

    /// Starts the game at `index` again, if there is one.
    #[inline]
    pub fn reset(&mut self, index: usize) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        if std::mem::take(&mut slot.is_stale) {
            slot.game = Game::new(slot.game.rules());
        }
        slot.game.reset();
        (slot.viewer, slot.is_over) = (Player::One, false);
        if let Some(rival) = &mut self.rival {
            slot.viewer = self
                .settings
                .side
                .unwrap_or_else(|| Player::One.after(self.rng.random_range(0..2_u32) as usize));
            if slot.viewer == Player::Two {
                rival.play(&mut slot.game, &mut self.rng);
            }
        }
    }

    /// A random legal action for each game, or 0 for one that is over.
    pub fn sample(&mut self, actions: &mut [i64]) {
        for (slot, action) in self.slots.iter().zip(actions) {
            *action = random_move(&slot.game, &mut self.rng)
                .map_or(0, |cell| self.rules.action_of(cell) as i64);
        }
    }

    /// Plays an action in each game. A reward is 1, -1 or 0 for the player who acted. `last_views`
    /// gets the final [view](write_view) of each game that ends.
    ///
    /// The error is the first game with an illegal action, and then no game has changed.
    ///
    /// # Panics
    ///
    /// If a buffer does not have the length that the number of games needs.
    pub fn step(
        &mut self,
        actions: &[i64],
        rewards: &mut [f32],
        ended: &mut [bool],
        mut last_views: Option<&mut [i8]>,
    ) -> Result<(), (usize, MoveError)> {
        assert_eq!(
            [actions.len(), rewards.len(), ended.len()],
            [self.slots.len(); 3],
            "one value for each game"
        );
        let (autoreset, view_length) = (self.settings.autoreset, 2 * self.rules.area());
        for (index, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            let is_legal = self.rules.open_actions(slot.game.board().cells()).nth(action as usize)
                == Some(true);
            if !slot.is_over & !is_legal & !self.settings.illegal_loses {
                return Err((index, slot.fault(action)));
            }
        }

        for (index, &action) in actions.iter().enumerate() {
            let slot = &mut self.slots[index];
            if slot.is_over {
                (rewards[index], ended[index]) = (0.0, autoreset == Autoreset::Disabled);
                if !ended[index] {
                    self.reset(index);
                }
                continue;
            }
            let actor = slot.game.to_move();
            let is_played =
                self.moves.get(action as usize).is_some_and(|&mv| slot.game.play(mv).is_ok());
            match &mut self.rival {
                None => slot.viewer = slot.game.to_move(),
                Some(rival) if is_played => rival.play(&mut slot.game, &mut self.rng),
                Some(_) => {}
            }
            let winner = if is_played { slot.game.winner() } else { Some(actor.opponent()) };
            slot.is_over = !is_played | slot.game.status().is_over();
            rewards[index] =
                f32::from(winner == Some(actor)) - f32::from(winner == Some(actor.opponent()));
            ended[index] = slot.is_over;
            if let Some(views) = last_views.as_mut().filter(|_| slot.is_over) {
                write_view(
                    &slot.game,
                    slot.viewer,
                    &mut views[index * view_length..][..view_length],
                );
            }
            if autoreset == Autoreset::SameStep && slot.is_over {
                self.reset(index);
            }
        }
        Ok(())
    }

    /// Writes each game's [view](write_view), its [mask](write_mask), and the number of the player
    /// whom they are for: the agent, or in self-play the player to move.
    pub fn observe(&self, views: &mut [i8], masks: &mut [i8], players: &mut [i8]) {
        // The most common size gets loops that the compiler unrolls.
        match self.rules.area() {
            9 => self.observe_cells(9, views, masks, players),
            area => self.observe_cells(area, views, masks, players),
        }
    }

    #[inline(always)]
    fn observe_cells(&self, area: usize, views: &mut [i8], masks: &mut [i8], players: &mut [i8]) {
        let buffers = views
            .chunks_exact_mut(2 * area)
            .zip(masks.chunks_exact_mut(self.moves.len()))
            .zip(players);
        for (slot, ((view, mask), player)) in self.slots.iter().zip(buffers) {
            let cells = &slot.game.board().cells()[..area];
            fill_view(cells, slot.viewer, view);
            fill_mask(slot.game.rules(), cells, !slot.is_over, mask);
            *player = slot.viewer.number() as i8;
        }
    }
}

impl Slot {
    #[cold]
    fn fault(&self, action: i64) -> MoveError {
        let mv = self.game.rules().move_of(action);
        let over = MoveError::GameOver { row: mv.row(), col: mv.col() };
        self.game.clone().play(mv).err().unwrap_or(over)
    }
}

/// Writes two values for each cell: 1 if `viewer` has a stone there, and 1 if the other player has.
pub fn write_view(game: &Game, viewer: Player, view: &mut [i8]) {
    fill_view(game.board().cells(), viewer, view);
}

/// Writes 1 for each action that `player` can play now, and 0 for the others.
pub fn write_mask(game: &Game, player: Player, mask: &mut [i8]) {
    fill_mask(
        game.rules(),
        game.board().cells(),
        !game.status().is_over() && game.to_move() == player,
        mask,
    );
}

#[inline(always)]
fn fill_view(cells: &[u8], viewer: Player, view: &mut [i8]) {
    let (own, other) = (viewer.number(), viewer.opponent().number());
    for (&cell, planes) in cells.iter().zip(view.as_chunks_mut().0) {
        *planes = [i8::from(cell == own), i8::from(cell == other)];
    }
}

#[inline(always)]
fn fill_mask(rules: Rules, cells: &[u8], can_move: bool, mask: &mut [i8]) {
    rules
        .open_actions(cells)
        .zip(mask)
        .for_each(|(playable, legal)| *legal = i8::from(playable & can_move));
}
