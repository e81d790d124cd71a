//! A review on the whole screen, one mistake at a time.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
use mnk::{
    Cell, Game, Limits, Player, Turn,
    record::Record,
    review::{Review, ReviewedMove, review_with_progress},
};
use ratatui::{
    Frame,
    crossterm::event::{self, Event, KeyCode, KeyModifiers},
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
    widgets::{Paragraph, Wrap},
};

use super::{
    controller::Controller,
    terminal::Terminal,
    view::{scroll, stone},
};
use crate::{searching::STACK_BYTES, words};

const KEYS: &str = "←→ mistakes  ↓↑ play the line  Esc back to the board";

/// The words beside the board get at least so many columns.
const WORDS_WIDTH: u16 = 30;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Reviews the game so far, and shows that until the player leaves it.
pub(super) fn run(terminal: &mut Terminal, play: &mut Controller) -> Result<()> {
    let review = match make(terminal, &play.take_review(), &play.limits)? {
        Some(Ok(review)) => review,
        Some(Err(error)) => {
            play.notice = format!("Sorry, {}.", words::fault(&error));
            return Ok(());
        }
        None => return Ok(()),
    };
    let mistakes: Vec<_> = review.turns.iter().filter(|it| it.mistake.is_some()).collect();
    let deciding = review.deciding_move().map(|it| it.ply);
    let place = mistakes.iter().position(|it| Some(it.ply) == deciding).unwrap_or(0);
    let mut page = Page { review: &review, mistakes, place, steps: 0 };
    loop {
        terminal.draw(|frame| page.draw(frame))?;
        match key(Duration::from_millis(100))? {
            Some(KeyCode::Esc) => return Ok(()),
            Some(KeyCode::Left) => page.turn_to(page.place.saturating_sub(1)),
            Some(KeyCode::Right) => page.turn_to(page.place + 1),
            Some(KeyCode::Down) => page.steps = page.line().len().min(page.steps + 1),
            Some(KeyCode::Up) => page.steps = page.steps.saturating_sub(1),
            _ => {}
        }
    }
}

/// The next key, if one comes in time. Each that means to leave is Esc.
fn key(patience: Duration) -> Result<Option<KeyCode>> {
    let event = event::poll(patience)?.then(event::read).transpose()?;
    let Some(Event::Key(key)) = event.filter(|it| !it.is_key_release()) else { return Ok(None) };
    let is_interrupt =
        key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    let leaves = is_interrupt || matches!(key.code, KeyCode::Enter | KeyCode::Char('q'));
    Ok(Some(if leaves { KeyCode::Esc } else { key.code }))
}

/// Shows the progress meanwhile. `None` if the player does not wait.
fn make(
    terminal: &mut Terminal,
    record: &Record,
    limits: &Limits,
) -> Result<Option<Result<Review, mnk::Error>>> {
    let stop = Arc::new(AtomicBool::new(false));
    let limits = limits.clone().stop(stop.clone());
    let (progress, shares) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || review_with_progress(record, &limits, |share| _ = progress.send(share));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        let mut share = 0.0;
        let mut wait = || {
            while !worker.is_finished() {
                share = shares.try_iter().last().unwrap_or(share);
                let text = format!("Reviewing the game: {}. Esc goes back.", words::percent(share));
                terminal.draw(|frame| frame.render_widget(Line::from(text), frame.area()))?;
                if key(Duration::from_millis(50))? == Some(KeyCode::Esc) {
                    return Ok(false);
                }
            }
            anyhow::Ok(true)
        };
        let has_waited = wait();
        stop.store(true, Ordering::Relaxed);
        let review = worker.join().map_err(|_| anyhow!("the review failed"))?;
        Ok(has_waited?.then_some(review))
    })
}

struct Page<'a> {
    review: &'a Review,
    mistakes: Vec<&'a ReviewedMove<Turn>>,
    /// Which of them is shown, and how many moves of its line.
    place: usize,
    steps: usize,
}

impl Page<'_> {
    fn mistake(&self) -> Option<&ReviewedMove<Turn>> {
        self.mistakes.get(self.place).copied()
    }

    fn turn_to(&mut self, place: usize) {
        if place < self.mistakes.len() {
            self.place = place;
            self.steps = 0;
        }
    }

    /// The mistake and the win that it allows, or else the better play.
    fn line(&self) -> Vec<Turn> {
        let Some(mistake) = self.mistake() else { return Vec::new() };
        let (first, rest) = match &mistake.allows {
            Some(threat) => (Some(mistake.cell), &threat.line),
            None => (None, &mistake.line),
        };
        first.into_iter().chain(rest.iter().copied().map(Turn::Stone)).collect()
    }

    fn position(&self) -> Game {
        let mut game = self.review.game().clone();
        while self.mistake().is_some_and(|it| game.plies() >= it.ply) {
            game.undo_turn();
        }
        _ = game.play_all(self.line().into_iter().take(self.steps));
        game
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ];
        let [title, middle, graph, keys] = Layout::vertical(heights).areas(frame.area());
        let game = self.position();
        let board_width =
            (2 * game.rules().cols() as u16 + 6).min(middle.width.saturating_sub(WORDS_WIDTH));
        let [board, words] =
            Layout::horizontal([Constraint::Length(board_width), Constraint::Fill(1)])
                .areas(middle);
        frame.render_widget(Line::from(self.review.outcome() + ".").bold(), title);
        frame.render_widget(Paragraph::new(self.board(&game, board)), board);
        frame.render_widget(Paragraph::new(self.words()).wrap(Wrap { trim: true }), words);
        frame.render_widget(self.graph(graph.width.into()), graph);
        frame.render_widget(Line::from(KEYS).dim(), keys);
    }

    /// As much of it as fits, around the move in question.
    fn board(&self, game: &Game, area: Rect) -> Vec<Line<'static>> {
        let rules = game.rules();
        let marked = self.mistake().filter(|_| self.steps == 0);
        let (played, better) =
            (marked.and_then(|it| it.cell.cell()), marked.and_then(|it| it.better));
        let last = game.history().last().copied();
        let focus = played.or(last).unwrap_or(Cell::new(0, 0));
        let around =
            |at: usize, room: usize, all| scroll(&(at.saturating_sub(room / 2)..0), room, all, at);
        let rows = around(focus.row(), usize::from(area.height.saturating_sub(1)), rules.rows());
        let cols = around(focus.col(), usize::from(area.width.saturating_sub(5) / 2), rules.cols());
        let span = |cell: Cell| match game.board().get(cell).map(|player| stone(player, rules)) {
            Some((mark, style)) if last == Some(cell) => Span::styled(mark, style.reversed()),
            Some((mark, style)) => Span::styled(mark, style),
            None if played == Some(cell) => "?".red().bold(),
            None if better == Some(cell) => "!".green().bold(),
            None => "·".dim(),
        };
        // A cell's name on a board of one row, without that row.
        let letter =
            |col: usize| format!("{:>2}", Cell::new(0, col as u8).name(1).trim_end_matches('1'));
        let mut lines =
            vec![Line::from(format!("  {}", cols.clone().map(letter).collect::<String>())).dim()];
        for row in rows {
            let cells =
                cols.clone().flat_map(|col| [" ".into(), span(Cell::new(row as u8, col as u8))]);
            lines.push(
                [format!("{:>2}", rules.rows() - row).dim()].into_iter().chain(cells).collect(),
            );
        }
        lines
    }

    fn words(&self) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if let Some(mistake) = self.mistake() {
            let (heading, count) = (self.review.heading(mistake), self.mistakes.len());
            lines.push(
                format!("{}. {heading}  ({} of {count})", mistake.ply, self.place + 1)
                    .bold()
                    .into(),
            );
            lines.extend([mistake.comment.clone().unwrap_or_default().into(), Line::default()]);
        }
        lines.extend(self.review.summary().into_iter().map(Line::from));
        lines
    }

    /// Player 1's chance to win after each move, or after every few.
    fn graph(&self, width: usize) -> Line<'static> {
        const LABEL: &str = "X's chance ";
        let turns = &self.review.turns;
        let step = turns.len().div_ceil(width.saturating_sub(LABEL.len()).max(1)).max(1);
        let bar = |moves: &[ReviewedMove<Turn>]| {
            let last = &moves[moves.len() - 1];
            let chance = last.chance.unwrap_or(0.5);
            let chance = if last.player == Player::One { chance } else { 1.0 - chance };
            let bar = Span::from(BARS[(chance * 7.0).round() as usize].to_string());
            let is_shown = moves.iter().any(|it| Some(it.ply) == self.mistake().map(|it| it.ply));
            if is_shown { bar.red() } else { bar }
        };
        [LABEL.dim()].into_iter().chain(turns.chunks(step).map(bar)).collect()
    }
}
