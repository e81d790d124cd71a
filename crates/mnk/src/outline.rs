//! The first moves of a proof, as records with variations.

use std::collections::HashMap;

use crate::{
    Board, Cell, Game, Move, Player,
    proof::{
        Guide,
        pairs::Pair,
        parts::{Answer, PartReader, Record, Replies, parts_of},
        verify,
    },
    record::{Node, Record as GameRecord, Tree},
};

/// No viewer is of use with more.
const MOST_NODES: usize = 1_000_000;

/// The error is the cause.
type Outcome<T = ()> = Result<T, String>;

/// Checks a proof, and gives a record of each of its strategies, to a depth of so many moves.
pub fn strategies(proof: &[u8], depth: usize) -> Outcome<Vec<GameRecord>> {
    let invalid = |flaw| format!("it is no valid proof: {flaw}");
    if parts_of(proof).next().is_some() {
        let claim = verify(proof).map_err(invalid)?;
        let hero = claim.winner.expect("parts prove a win");
        let lemmas = Lemmas::of(proof, &claim.game, hero)?;
        let mut outline = Outline::new(&claim.game, hero, "wins");
        lemmas.follow_root(&mut outline, &claim.game, depth)?;
        return Ok(vec![outline.record]);
    }
    let guide = Guide::read(proof).expect("bytes in memory can be read").map_err(invalid)?;
    let claim = guide.claim();
    let (heroes, result) = match claim.winner {
        Some(winner) => (vec![winner], "wins"),
        None => (vec![Player::One, Player::Two], "does not lose"),
    };
    let record_of = |hero| {
        let mut outline = Outline::new(&claim.game, hero, result);
        follow_guide(&guide, &mut outline, Node::ROOT, &mut claim.game.clone(), depth)?;
        Ok(outline.record)
    };
    heroes.into_iter().map(record_of).collect()
}

/// A record that is being filled.
struct Outline {
    record: GameRecord,
    hero: Player,
    nodes: usize,
}

impl Outline {
    fn new(game: &Game, hero: Player, result: &str) -> Outline {
        let mut outline = Outline { record: GameRecord::from(game), hero, nodes: 0 };
        let comment = format!("The first moves of a strategy by which {hero} {result}.");
        outline.tree().set_comment(Node::ROOT, &comment);
        outline
    }

    fn tree(&mut self) -> &mut Tree {
        self.record.tree_mut()
    }

    fn add(&mut self, node: Node, turn: impl Into<Move>) -> Outcome<Node> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err("at this depth it has over a million moves".to_owned());
        }
        Ok(self.tree().add(node, turn))
    }
}

/// For a proof without zones. Every reply is listed.
fn follow_guide(
    guide: &Guide,
    outline: &mut Outline,
    node: Node,
    game: &mut Game,
    depth: usize,
) -> Outcome {
    if depth == 0 || game.status().is_over() {
        return Ok(());
    }
    let hero = outline.hero;
    let mut moves = game.legal_moves().to_vec();
    moves.sort_unstable();
    if game.to_move() == hero {
        let wins = |cell: &Cell| game.clone().play(*cell).is_ok_and(|it| it.winner() == Some(hero));
        moves = Vec::from_iter(moves.into_iter().find(wins).or_else(|| guide.best(game)));
        if moves.is_empty() {
            outline
                .tree()
                .add_sentence(node, "The proof settles this by an argument, and lists no move.");
        }
    }
    for cell in moves {
        game.play(cell).map_err(|error| error.to_string())?;
        let next = outline.add(node, cell)?;
        follow_guide(guide, outline, next, game, depth - 1)?;
        game.undo();
    }
    Ok(())
}

/// Where the records of a valid proof in parts are.
struct Lemmas<'a> {
    /// For each part, a reader at each lemma.
    parts: Vec<Vec<PartReader<'a>>>,
    /// By the cells of their positions, each with its part.
    won: HashMap<Vec<u8>, (usize, Answer<usize>)>,
    lost: HashMap<Vec<u8>, (usize, Replies<usize>)>,
    hero: Player,
}

/// A node of the outline, in the part that goes on from it.
#[derive(Clone)]
struct Place {
    node: Node,
    board: Board,
    part: usize,
    depth: usize,
}

impl Place {
    fn cell(&self, number: u16) -> Cell {
        let cols = self.board.cols() as u16;
        Cell::new((number / cols) as u8, (number % cols) as u8)
    }

    fn is_empty(&self, number: u16) -> bool {
        self.board.get(self.cell(number)).is_none()
    }

    fn after(&self, outline: &mut Outline, player: Player, number: u16) -> Outcome<Place> {
        let mut board = self.board.clone();
        board.set(self.cell(number), Some(player));
        let node = outline.add(self.node, self.cell(number))?;
        Ok(Place { node, board, part: self.part, depth: self.depth - 1 })
    }
}

impl<'a> Lemmas<'a> {
    fn of(proof: &'a [u8], game: &Game, hero: Player) -> Outcome<Lemmas<'a>> {
        let area = game.rules().area();
        let mut all = Lemmas { parts: Vec::new(), won: HashMap::new(), lost: HashMap::new(), hero };
        for (part, bytes) in parts_of(proof).enumerate() {
            let mut reader = PartReader::new(bytes, area);
            let mut before = reader.clone();
            let mut cells = vec![0; area];
            let mut lemmas = Vec::new();
            while let Some((changes, record)) = reader.record()? {
                for (stone, changed) in (0..).zip(changes) {
                    changed.into_iter().for_each(|cell| cells[usize::from(cell)] = stone);
                }
                match record {
                    Record::Lemma(..) => lemmas.push(before),
                    Record::Won(answer) => _ = all.won.insert(cells.clone(), (part, answer)),
                    Record::Lost(replies) => _ = all.lost.insert(cells.clone(), (part, replies)),
                }
                before = reader.clone();
            }
            all.parts.push(lemmas);
        }
        Ok(all)
    }

    fn follow_root(&self, outline: &mut Outline, game: &Game, depth: usize) -> Outcome {
        let root = Place { node: Node::ROOT, board: game.board().clone(), part: 0, depth };
        if game.to_move() == self.hero {
            return self.attack(outline, root, &Answer::Cited);
        }
        let (part, replies) = &self.lost[game.board().cells()];
        self.defend(outline, &Place { part: *part, ..root }, &[], replies)
    }

    fn attack(&self, outline: &mut Outline, place: Place, answer: &Answer<usize>) -> Outcome {
        let hero = self.hero;
        match answer {
            Answer::Foul => outline.tree().add_sentence(place.node, "This is a foul."),
            Answer::Fours(line) if line.is_empty() => {
                outline.tree().add_sentence(place.node, &format!("{hero} wins at once."));
            }
            Answer::Fours(line) => {
                let name = |&four: &u16| place.cell(four).name(place.board.rows());
                let fours = Vec::from_iter(line.iter().map(name)).join(" ");
                outline.tree().add_sentence(place.node, &format!("{hero} wins by fours: {fours}."));
            }
            Answer::Cited => {
                let (part, answer) = &self.won[place.board.cells()];
                self.attack(outline, Place { part: *part, ..place }, answer)?;
            }
            Answer::Lemma(lemma) if place.depth > 0 => {
                let record = self.parts[place.part][*lemma].clone().record()?;
                if let Some((_, Record::Lemma(cell, pairs, replies))) = record {
                    let next = place.after(outline, hero, cell)?;
                    self.defend(outline, &next, &pairs, &replies)?;
                }
            }
            Answer::Lemma(_) | Answer::Mirror => {}
        }
        Ok(())
    }

    /// The lemma may be about a position in which some cells are empty that are taken here.
    fn defend(
        &self,
        outline: &mut Outline,
        place: &Place,
        pairs: &[Pair],
        Replies { rest, listed }: &Replies<usize>,
    ) -> Outcome {
        if place.depth == 0 {
            return Ok(());
        }
        let opponent = self.hero.opponent();
        let mut listed = Vec::from_iter(listed.iter().filter(|(cell, _)| place.is_empty(*cell)));
        listed.sort_by_key(|(cell, _)| *cell);
        let mut others = place.board.cells().iter().filter(|&&it| it == 0).count() - listed.len();
        if listed.extract_if(.., |(_, answer)| matches!(answer, Answer::Mirror)).count() > 0 {
            outline.tree().add_sentence(place.node, "Mirror images of these replies are left out.");
        }
        for (cell, answer) in listed {
            let next = place.after(outline, opponent, *cell)?;
            self.attack(outline, next, answer)?;
        }

        let sides = pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        for [cell, partner] in sides.filter(|&[cell, _]| place.is_empty(cell)) {
            let next = place.after(outline, opponent, cell)?;
            let partner = place.cell(partner).name(place.board.rows());
            let hero = self.hero;
            outline.tree().add_sentence(
                next.node,
                &format!("{hero} answers {partner}, and nothing has changed."),
            );
            others -= 1;
        }

        if others > 0 {
            let node = outline.add(place.node, Move::PASS)?;
            outline.tree().add_sentence(node, "Any other move.");
            self.attack(outline, Place { node, depth: place.depth - 1, ..place.clone() }, rest)?;
        }
        Ok(())
    }
}
