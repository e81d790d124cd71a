//! A match that goes on until a sequential test (SPRT) can tell whether the challenger is stronger.

use std::fmt;

use mnk::{Limits, Rules, training::Model};
use rayon::prelude::*;

use crate::games;

/// The challenger's share of the points in each pair of games.
#[derive(Default)]
pub(crate) struct Contest(Vec<f64>);

impl Contest {
    /// Plays pairs until the test decides, but at least `least` and at most `most`.
    pub(crate) fn play(
        models: [&Model; 2],
        games: &[Rules],
        limits: [&Limits; 2],
        [least, most]: [usize; 2],
    ) -> Contest {
        let mut contest = Contest::default();
        while contest.0.len() < least || contest.0.len() < most && contest.verdict().is_none() {
            let seeds =
                (contest.0.len()..most.min(contest.0.len() + 20)).into_par_iter().with_max_len(1);
            let share =
                |seed| f64::from(games::share(&games::pair(models, games, limits, seed as u64)));
            contest.0.par_extend(seeds.map(share));
        }
        contest
    }

    /// The mean share, and the variance of that mean.
    fn estimate(&self) -> (f64, f64) {
        let count = self.0.len() as f64;
        let mean = self.0.iter().sum::<f64>() / count;
        let spread = self.0.iter().map(|share| (share - mean).powi(2)).sum::<f64>();
        (mean, spread.max(0.25) / count / count)
    }

    /// Whether the challenger takes 53% of the points rather than 50%. Each answer errs once in 20.
    pub(crate) fn verdict(&self) -> Option<bool> {
        let ((mean, variance), [equal, stronger]) = (self.estimate(), [0.5, 0.53]);
        let evidence = (stronger - equal) * (2.0 * mean - equal - stronger) / (2.0 * variance);
        (evidence.abs() > 19_f64.ln()).then_some(evidence > 0.0)
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, variance) = self.estimate();
        let (share, margin, games) = (100.0 * mean, 196.0 * variance.sqrt(), 2 * self.0.len());
        let verdict =
            self.verdict().map_or("undecided", |won| if won { "stronger" } else { "no stronger" });
        write!(f, "{share:.1}% ± {margin:.1} of the points in {games} games: {verdict}")
    }
}

#[test]
fn the_test_waits_for_enough_evidence() {
    let verdict = |shares: &[f64], times| Contest(shares.repeat(times)).verdict();
    assert_eq!(verdict(&[], 0), None);
    assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.25], 5), None);
    assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.25], 50), Some(true));
    assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.0], 50), None);
    assert_eq!(verdict(&[1.0, 0.5, 0.5, 0.0], 250), Some(false));
}
