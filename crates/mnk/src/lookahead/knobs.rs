//! How selective the search is: what a move takes from the depth, and which moves and positions are
//! cut short. `mnk-tune knobs` tunes the numbers, which are in `knobs.txt`.
//!
//! Depths are in moves. Scores and the policy are in log-odds.
#![allow(unreachable_pub, reason = "`training` exports the knobs to the tuner")]

use std::sync::LazyLock;

use crate::{
    search::log2,
    tactics::{Situation, Threat},
};

/// The first line of the file. Each other line has a knob's name, its value, and the tuner's step.
pub const KNOBS_HEADER: &str = "mnk-knobs 1\n";

pub(crate) static KNOBS: LazyLock<Knobs> =
    LazyLock::new(|| Knobs::parse(include_str!("knobs.txt")).expect("every knob has a value"));

macro_rules! knobs {
    ($($name:ident)*) => {
        /// The numbers that shape the search.
        #[derive(Clone, Copy)]
        pub struct Knobs { $(pub(super) $name: f32),* }

        impl Knobs {
            /// `None` unless the text is of this version and has every knob.
            pub fn parse(text: &str) -> Option<Knobs> {
                let words: Vec<_> = text.strip_prefix(KNOBS_HEADER)?.split_whitespace().collect();
                let value = |name| words.windows(2).find(|pair| pair[0] == name)?[1].parse().ok();
                Some(Knobs { $($name: value(stringify!($name))?),* })
            }
        }
    };
}

knobs! {
    four_cost three_cost defence_cost delay_cost fork_cost doubt_cost unknown_cost
    rank_reduction policy_reduction flat_reduction deficit_reduction cut_reduction
    main_relief defence_relief threat_relief
    width width_growth reach reach_growth despair
    low_margin low_slope low_growth high_margin high_slope fork_margin threat_margin
    pass_margin pass_cost pass_share
    history killer counter window
    trend_reduction defence_reach correction low_danger pass_deficit rank_cost
}

/// What the knobs go by in a position whose moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) depth: f32,
    pub(super) situation: Situation,
    pub(super) kind: Kind,
    /// How far the estimate is below the window.
    pub(super) deficit: f32,
    /// How unlikely the policy finds its own favourite.
    pub(super) doubt: f32,
    /// How much the evaluation has risen since the mover's last turn, up to 1 either way.
    pub(super) trend: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Its exact score is wanted.
    MainLine,
    /// One good move is expected to settle it.
    Cut,
    /// All its moves are expected to fail.
    All,
}

impl Kind {
    #[inline]
    pub(super) fn of_first_reply(self) -> Kind {
        match self {
            Kind::MainLine => Kind::MainLine,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        }
    }
}

impl Knobs {
    /// What a move that makes this threat takes from the depth, after `searched` others.
    #[inline]
    pub(super) fn cost(&self, prospect: &Prospect, threat: Threat, searched: usize) -> f32 {
        let cost = match prospect.situation {
            Situation::WinningFour if threat >= Threat::Four => self.delay_cost,
            Situation::WinningFour => self.defence_cost,
            _ if threat >= Threat::Four => self.four_cost,
            _ if threat >= Threat::Three => self.three_cost,
            Situation::Fork => self.fork_cost,
            Situation::Calm => 1.0,
        };
        let cost = cost - if searched == 0 { self.rank_cost } else { 0.0 };
        (cost + self.doubt_cost * (prospect.doubt - 1.0)).max(0.125)
    }

    /// How much less deep a move is searched at first, after `searched` others. `shortfall` is how
    /// far its policy is below the favourite's.
    #[inline]
    pub(super) fn reduction(
        &self,
        prospect: &Prospect,
        threat: Threat,
        searched: usize,
        shortfall: f32,
    ) -> f32 {
        let lateness =
            self.rank_reduction * log2(searched as f32 + 1.0) + self.policy_reduction * shortfall;
        let kind = match prospect.kind {
            Kind::MainLine => -self.main_relief,
            Kind::Cut => self.cut_reduction,
            Kind::All => 0.0,
        };
        let relief = match prospect.situation {
            Situation::WinningFour if threat < Threat::Four => self.defence_relief,
            Situation::Calm | Situation::Fork if threat >= Threat::Three => self.threat_relief,
            _ => 0.0,
        };
        lateness * log2(prospect.depth + 1.0)
            + self.flat_reduction * shortfall
            + self.deficit_reduction * prospect.deficit.clamp(-2.0, 3.0)
            - self.trend_reduction * prospect.trend
            + kind
            - relief
    }

    /// How many moves are searched, and down to what shortfall.
    #[inline]
    pub(super) fn breadth(&self, prospect: &Prospect) -> (f32, f32) {
        let Prospect { depth, situation, .. } = *prospect;
        let width = self.width + self.width_growth * depth * depth.sqrt();
        let defence = if situation == Situation::WinningFour { self.defence_reach } else { 0.0 };
        let reach = self.reach + self.reach_growth * depth + defence;
        (width.max(1.0), reach)
    }

    /// Whether an estimate is too far below the window for a search to reach it.
    #[inline]
    pub(super) fn is_hopeless(&self, prospect: &Prospect) -> bool {
        let Prospect { depth, deficit, situation, .. } = *prospect;
        let danger = if situation == Situation::Calm { 0.0 } else { self.low_danger };
        let margin = self.low_margin + depth * (self.low_slope + depth * self.low_growth);
        deficit > (margin + danger).max(0.0)
    }

    /// Whether an estimate is too far above the window for a search to bring it down.
    #[inline]
    pub(super) fn is_safe(&self, prospect: &Prospect) -> bool {
        let danger = match prospect.situation {
            Situation::Calm => 0.0,
            Situation::Fork => self.fork_margin,
            Situation::WinningFour => self.threat_margin,
        };
        let margin = self.high_margin + self.high_slope * prospect.depth + danger;
        -prospect.deficit >= margin.max(0.0)
    }

    /// How deep to search after a pass, if the position is likely to hold even so.
    #[inline]
    pub(super) fn depth_after_pass(&self, prospect: &Prospect) -> Option<f32> {
        let Prospect { depth, situation, deficit, .. } = *prospect;
        let cost = self.pass_cost + self.pass_share * depth - self.pass_deficit * deficit;
        (depth >= 2.0 && situation != Situation::WinningFour && -deficit >= self.pass_margin)
            .then(|| depth - cost.max(1.0))
    }
}
