//! What a stone on an empty cell would make along one line.
//!
//! The names are gomoku's. For any K, a four is one stone short of a win and a three is two short.

use super::stones::WALL;
use crate::{Player, Rules};

/// What a stone would make along one line, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    Dead,
    /// An overline, or two fours, where those are forbidden.
    Foul,
    // A stone alone, by how many windows it has.
    CrampedOne,
    One,
    OpenOne,
    // By how many windows hold both stones.
    ClosedTwo,
    Two,
    WideTwo,
    OpenTwo,
    ClosedThree,
    /// Several ways to a four, but none to an open one.
    SplitThree,
    Three,
    /// An open four on either side.
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// The patterns by their numbers.
pub(super) const PATTERNS: [Pattern; 16] = {
    use Pattern::*;
    [
        Dead,
        Foul,
        CrampedOne,
        One,
        OpenOne,
        ClosedTwo,
        Two,
        WideTwo,
        OpenTwo,
        ClosedThree,
        SplitThree,
        Three,
        OpenThree,
        Four,
        OpenFour,
        Five,
    ]
};

/// How far a pattern looks to either side.
pub(super) fn reach(rules: Rules) -> usize {
    let ends_matter = rules.rule().ends_block() || !rules.rule().overline_wins(Player::One);
    rules.k() - 1 + usize::from(ends_matter)
}

/// The pattern of a stone in the middle of `line`, which is `2 * reach + 1` cells long.
pub(super) fn classify(line: &[u8], rules: Rules, player: Player) -> Pattern {
    let (k, rule, centre) = (rules.k(), rules.rule(), line.len() / 2);
    let (own, other) = (player.number(), player.opponent().number());
    let at =
        |index: usize| if index == centre { own } else { line.get(index).copied().unwrap_or(WALL) };
    if rule.has_fouls(player) {
        let before = (0..centre).rev().take_while(|&index| at(index) == own).count();
        if before + (centre..).take_while(|&index| at(index) == own).count() > k {
            return Pattern::Foul;
        }
    }

    // Of the open windows that need the fewest stones: the first and the last, each as its start
    // and the sum of its gaps' indices; their number; and how many follow on from an empty cell.
    let (mut need, mut first, mut last, mut count, mut slides) = (usize::MAX, (0, 0), (0, 0), 0, 0);
    let (mut unblocked, mut gaps, mut gap_sum) = (0, 0, 0);
    for end in centre + 1 - k..centre + k {
        (unblocked, gaps, gap_sum) = match at(end) {
            0 => (unblocked + 1, gaps + 1, gap_sum + end),
            stone if stone == own => (unblocked + 1, gaps, gap_sum),
            _ => (0, 0, 0),
        };
        if unblocked > k && at(end - k) == 0 {
            (gaps, gap_sum) = (gaps - 1, gap_sum - (end - k));
        }
        let ends = [at(end.wrapping_sub(k)), at(end + 1)];
        let is_spoilt = !rule.overline_wins(player) && ends.contains(&own)
            || rule.ends_block() && ends == [other; 2];
        if unblocked < k || is_spoilt || gaps > need {
            continue;
        }
        let window = (end + 1 - k, gap_sum);
        if gaps < need {
            (need, first, count, slides) = (gaps, window, 0, 0);
        } else if last.0 + 1 == window.0 && at(last.0) == 0 {
            slides += 1;
        }
        (last, count) = (window, count + 1);
    }

    match need {
        usize::MAX => Pattern::Dead,
        0 => Pattern::Five,
        1 if first.1 == last.1 => Pattern::Four,
        1 if rule.has_fouls(player) && slides == 0 => Pattern::Foul,
        // Under caro, a block at one end also spoils the other if that has an opposing stone behind it.
        1 if rule.ends_block()
            && [at(first.0.wrapping_sub(1)), at(last.0 + k)].contains(&other) =>
        {
            Pattern::Four
        }
        1 => Pattern::OpenFour,
        2 if slides == 0 => [Pattern::ClosedThree, Pattern::SplitThree][usize::from(count > 1)],
        2 => [Pattern::Three, Pattern::OpenThree][usize::from(slides > 1)],
        _ if need == k - 1 => {
            [Pattern::CrampedOne, Pattern::One, Pattern::OpenOne][(count / 2).min(2)]
        }
        _ => {
            [Pattern::ClosedTwo, Pattern::Two, Pattern::WideTwo, Pattern::OpenTwo][count.min(4) - 1]
        }
    }
}
