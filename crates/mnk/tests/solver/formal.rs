//! The checker in Lean must accept just what `verify` does. `./test formal` builds it, and runs these tests.

use std::{collections::HashMap, fs, path::Path, process::Command};

use mnk::{
    Game, Player, Rule, Rules,
    proof_bytes::{Answer, Changes, Record, Version, Writer, parts_of},
    verify::verify,
};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedMutRandom, IndexedRandom, SliceRandom},
};

use crate::{
    game,
    minimax::random_position,
    pairs::changes,
    zones::{Rng, opening, pending, proof, records, stirred, written, written_as},
};

const CHECKER: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../formal/.lake/build/bin/mnk-check");
const RULES: [Rule; 2] = [Rule::Free, Rule::Exact];

type Part = Vec<(Changes, Record)>;

/// What the checker must print of a proof that holds: its position and its claim. `None` if it must refuse it.
fn expected(proof: &[u8]) -> Option<String> {
    let claim = verify(proof).ok()?;
    let is_covered = parts_of(proof).next().is_some() && RULES.contains(&claim.game.rules().rule());
    let lines = proof.split_inclusive(|&byte| byte == b'\n').skip(1).take(2);
    is_covered.then(|| lines.map(String::from_utf8_lossy).collect())
}

/// Tells how many of the proofs hold. The files of a failed test stay in `target/tmp`.
fn compare(name: &str, proofs: &[Vec<u8>]) -> usize {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let files = Vec::from_iter((0..proofs.len()).map(|number| format!("{number}.proof")));
    files.iter().zip(proofs).for_each(|(file, proof)| fs::write(folder.join(file), proof).unwrap());
    let output = Command::new(CHECKER).args(&files).current_dir(&folder).output().unwrap();

    let output = String::from_utf8(output.stdout).unwrap();
    let (mut lines, mut accepted) = (output.split_inclusive('\n'), 0);
    for (file, proof) in files.iter().zip(proofs) {
        let verdict = lines.next().unwrap().strip_prefix(file).unwrap();
        let claim = (verdict == ": proved\n").then(|| lines.by_ref().take(2).collect::<String>());
        assert_eq!(claim, expected(proof), "{file}{verdict}{:?}", verify(proof).err());
        accepted += usize::from(claim.is_some());
    }
    fs::remove_dir_all(folder).unwrap();
    accepted
}

/// Wins on empty boards, which have mirror images; on crowded ones; and fights on a roomy one, which have pairs.
fn fresh_proofs(rng: &mut Rng) -> Vec<(Game, Vec<u8>)> {
    let trivial = game("2,3,1", Rule::Free, "");
    let mut proofs = vec![(trivial.clone(), proof(&trivial, 100).unwrap())];
    for rule in RULES {
        let mut prove = |game: Game, nodes| proof(&game, nodes).map(|it| proofs.push((game, it)));
        for rules in ["2,2,2", "3,4,3", "4,4,3", "6,6,4", "9,6,4", "32,32,3"] {
            prove(game(rules, rule, ""), 20_000);
        }
        for moves in ["g7 l3 h6 m3 h7 n4 i9 l4", "g7 h6 f6 j6 e5 h8 e7 a1", "h8 a1 h9 o1 i8"] {
            prove(opening(rule, moves), 200_000).unwrap();
        }
        for (rules, empty) in [("1,12,3", 8), ("4,5,3", 10), ("5,6,4", 14), ("8,8,5", 24)] {
            let rules = rules.parse::<Rules>().unwrap().with_rule(rule).unwrap();
            let games = (0..1000).filter_map(|_| random_position(rules, empty, rng));
            assert!(games.filter_map(|game| prove(game, 200)).take(25).count() > 5, "{rules}");
        }
    }
    proofs
}

#[test]
#[ignore = "needs Lean"]
fn stored_and_fresh_proofs() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    let stored = Vec::from_iter(files.map(|file| fs::read(file.unwrap().path()).unwrap()));
    assert_eq!(compare("stored", &stored), 2);

    let fresh = fresh_proofs(&mut Rng::seed_from_u64(41));
    let mut kinds = HashMap::<_, usize>::new();
    for (_, record) in fresh.iter().flat_map(|(game, proof)| records(game, proof)).flatten() {
        let Record::Lemma(_, pairs, replies) = record else { continue };
        let has = |kind: fn(&Answer<usize>) -> bool| replies.listed.iter().any(|it| kind(&it.1));
        *kinds.entry("pairs").or_default() += pairs.len();
        *kinds.entry("mirror").or_default() += usize::from(has(|it| matches!(it, Answer::Mirror)));
        *kinds.entry("cited").or_default() += usize::from(has(|it| matches!(it, Answer::Cited)));
    }
    assert!(kinds.values().all(|&count| count > 3), "{kinds:?}");
    let fresh = Vec::from_iter(fresh.into_iter().map(|(_, proof)| proof));
    assert_eq!(compare("fresh", &fresh), fresh.len());
}

/// Makes one small change to a record. It may come after so many `lemmas`.
fn alter((changes, record): &mut (Changes, Record), lemmas: usize, area: u16, rng: &mut Rng) {
    let cell = rng.random_range(0..area);
    let mut answers = vec![Answer::Foul, Answer::Mirror, Answer::Cited];
    answers.extend([Answer::Fours([].into()), Answer::Fours([cell].into())]);
    answers.extend(lemmas.checked_sub(rng.random_range(1..4)).map(Answer::Lemma));
    let other = answers.choose(rng).unwrap().clone();
    match (rng.random_range(0..10), record) {
        (0 | 1, _) => changes.choose_mut(rng).unwrap().push(cell),
        (_, Record::Won(answer)) => *answer = other,
        (2, Record::Lemma(first, ..)) => *first = cell,
        (3, Record::Lemma(_, pairs, _)) if !pairs.is_empty() => _ = pairs.pop(),
        (3 | 4, Record::Lemma(_, pairs, replies)) if pairs.len() < 4 => {
            let pair = [cell, (cell + rng.random_range(1..3)).min(area - 1)];
            replies.listed.retain(|(reply, _)| !pair.contains(reply));
            pairs.push(pair);
        }
        (kind, Record::Lemma(_, _, replies) | Record::Lost(replies)) => {
            replies.listed.shuffle(rng);
            match (kind, replies.listed.last_mut()) {
                (5, _) => replies.listed.push((cell, replies.rest.clone())),
                (6, Some((_, answer))) => *answer = replies.rest.clone(),
                (7, Some((_, answer))) => *answer = other,
                (8, Some((_, answer))) => std::mem::swap(answer, &mut replies.rest),
                _ => _ = replies.listed.pop(),
            }
        }
    }
}

fn with_altered_record(game: &Game, hero: Player, mut parts: Vec<Part>, rng: &mut Rng) -> Vec<u8> {
    let part = parts.choose_mut(rng).unwrap();
    let place = rng.random_range(0..part.len());
    let lemmas = part[..place].iter().filter(|(_, it)| matches!(it, Record::Lemma(..))).count();
    alter(&mut part[place], lemmas, game.rules().area() as u16, rng);
    written(game, hero, &parts)
}

/// Claims that a lemma holds with other stones of the opponent, which tries the edge of its zone.
fn with_other_stones(
    game: &Game,
    hero: Player,
    parts: Vec<Part>,
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    let mut part = parts.into_iter().next()?;
    part.truncate(rng.random_range(1..=part.len().min(40)));
    let mut cells = vec![0; game.rules().area()];
    for (stone, changed) in part.iter().flat_map(|(changes, _)| (0..).zip(changes)) {
        changed.iter().for_each(|&cell| cells[usize::from(cell)] = stone);
    }
    let base = pending(game.rules(), &cells, hero).filter(|it| !it.legal_moves().is_empty())?;
    let other = stirred(&base, hero, rng)?;
    let lemmas = part.iter().filter(|(_, it)| matches!(it, Record::Lemma(..))).count();
    let answer = Answer::Lemma(lemmas.checked_sub(1)?);
    part.push((changes(&cells, other.board().cells()), Record::Won(answer)));
    Some(written(&other, hero, &[part]))
}

fn with_other_frame(
    game: &Game,
    hero: Player,
    mut parts: Vec<Part>,
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    let rules = game.rules().with_rule(*RULES.choose(rng)?).ok()?;
    let mut other = pending(rules, game.board().cells(), game.to_move())?;
    let (mut version, mut winner) = (Version::Pairs, hero);
    parts.shuffle(rng);
    match rng.random_range(0..6) {
        0 => _ = parts.pop(),
        1 => version = Version::Parts,
        2 => winner = hero.opponent(),
        3 => other = pending(rules, game.board().cells(), game.to_move().opponent())?,
        _ => {}
    }
    Some(written_as(version, &other, winner, &parts))
}

/// The checksum is mostly made to match.
fn with_other_byte(game: &Game, hero: Player, proof: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut parts = Vec::from_iter(parts_of(proof).map(Vec::from));
    *parts.choose_mut(rng).unwrap().choose_mut(rng).unwrap() ^= 1 << rng.random_range(0..8);
    let mut out = Writer::new(Version::Pairs, game, Some(hero));
    parts.iter().for_each(|part| out.part(part));
    out.part(&[]);
    let mut forged = out.finish();
    match rng.random_range(0..12) {
        0 => forged.truncate(rng.random_range(0..forged.len())),
        1 => forged.push(0),
        2 => *forged.last_mut().unwrap() ^= 1,
        _ => {}
    }
    forged
}

#[test]
#[ignore = "needs Lean"]
fn forgeries() {
    let rng = &mut Rng::seed_from_u64(42);
    let mut forged = [const { Vec::new() }; 4];
    for (game, proof) in fresh_proofs(rng).iter().filter(|(game, _)| game.rules().area() < 1000) {
        let hero = verify(proof).unwrap().winner.unwrap();
        let parts = || records(game, proof);
        // A crowded board gives a few short proofs, and the others have more to try.
        for _ in 0..if parts().iter().flatten().count() > 10 { 25 } else { 3 } {
            forged[0].push(with_altered_record(game, hero, parts(), rng));
            forged[1].extend(with_other_stones(game, hero, parts(), rng));
            forged[2].extend(with_other_frame(game, hero, parts(), rng));
            forged[3].push(with_other_byte(game, hero, proof, rng));
        }
    }
    for (name, proofs) in ["records", "stones", "frames", "bytes"].into_iter().zip(forged) {
        let accepted = compare(name, &proofs);
        let refused = proofs.len() - accepted;
        assert!(refused > 100, "{name}: {refused} refused");
        assert!(accepted > 30 || name == "bytes", "{name}: {accepted} accepted");
    }
}
