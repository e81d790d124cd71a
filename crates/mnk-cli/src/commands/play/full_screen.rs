//! Play on the whole screen: keys and clicks, and thinking in the background.

use std::{
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
use mnk::draw::Text;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};

use super::{
    controller::{Controller, Thought},
    review_screen,
    terminal::Terminal,
    view::View,
    wording,
};
use crate::{output, searching::STACK_BYTES};

struct Screen {
    terminal: Terminal,
    view: View,
}

pub(super) fn run(play: &mut Controller) -> Result<()> {
    take_turns(play)?;
    let board = Text::new(play.game()).color(output::has_color());
    Ok(writeln!(output::stdout(), "{board}\n\n{}.", wording::standing(&play.live))?)
}

fn take_turns(play: &mut Controller) -> Result<()> {
    let mut screen = Screen { terminal: Terminal::take()?, view: View::new(play.game()) };
    while !play.wants_quit {
        if play.wants_review {
            review_screen::run(&mut screen.terminal, play)?
        } else if play.must_think() {
            screen.think(play)?
        } else {
            screen.step(play, Duration::from_millis(100))?
        }
    }
    Ok(())
}

impl Screen {
    /// Lets an engine think while input goes on. If that changes the game, the thought is dropped.
    fn think(&mut self, play: &mut Controller) -> Result<()> {
        let (live, stop) = (play.live.clone(), Arc::new(AtomicBool::new(false)));
        let (limits, thinker) = (play.limits.clone().stop(stop.clone()), play.thinker());
        let mut engine = std::mem::take(&mut play.engines[thinker]);
        let is_current = |play: &Controller| play.live == live && play.must_think();
        let choice = thread::scope(|scope| {
            let thought = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || Thought::of(&mut engine, &live, &limits))?;
            let mut steps = Ok(());
            while steps.is_ok() && !thought.is_finished() && is_current(play) {
                steps = self.step(play, Duration::from_millis(20));
            }
            stop.store(true, Ordering::Relaxed);
            steps?;
            thought.join().map_err(|_| anyhow!("the engine failed"))
        })??;
        play.engines[thinker] = engine;
        if is_current(play) {
            play.accept(choice);
        }
        Ok(())
    }

    /// Draws, and handles an event if one comes in time.
    fn step(&mut self, play: &mut Controller, patience: Duration) -> Result<()> {
        self.terminal.draw(|frame| self.view.draw(frame, play))?;
        if !event::poll(patience)? {
            return Ok(());
        }
        match event::read()? {
            Event::Key(key) if !key.is_release() => self.key(key, play),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                if let Some(cell) = self.view.cell_at(mouse.column, mouse.row) {
                    self.view.cursor = cell;
                    play.point(cell);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, key: KeyEvent, play: &mut Controller) {
        let (view, rules) = (&mut self.view, play.game().rules());
        let (control, idle) =
            (key.modifiers.contains(KeyModifiers::CONTROL), view.typed.is_empty());
        match key.code {
            KeyCode::Char('c' | 'd' | 'q') if control => play.command("quit"),
            KeyCode::Char('z' | 'u') if control => play.command("undo"),
            KeyCode::Char('y') if control => play.command("redo"),
            KeyCode::Char('r') if control => play.command("review"),
            KeyCode::Char('s') if control => play.command("save"),
            KeyCode::Char('n') if control => play.command("new"),
            KeyCode::Char('?') if idle => play.command("hint"),
            // On a wider board, q is a column.
            KeyCode::Char('q') if idle && rules.cols() < 17 => play.command("quit"),
            KeyCode::Esc if idle => play.command("quit"),
            KeyCode::Enter | KeyCode::Char(' ') if idle => play.point(view.cursor),
            KeyCode::Enter => play.command(&std::mem::take(&mut view.typed)),
            KeyCode::Char(c) if !control && !c.is_control() => view.typed.push(c),
            KeyCode::Backspace => _ = view.typed.pop(),
            KeyCode::Esc => view.typed.clear(),
            KeyCode::Up => view.step(rules, -1, 0),
            KeyCode::Down => view.step(rules, 1, 0),
            KeyCode::Left => view.step(rules, 0, -1),
            KeyCode::Right => view.step(rules, 0, 1),
            _ => {}
        }
    }
}
