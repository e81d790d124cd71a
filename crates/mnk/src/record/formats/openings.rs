//! Gomocup's opening files: a line of offsets from the centre, each as `column,row`.

use crate::{
    Error, ErrorCode, Move,
    record::{
        model::Record,
        options::Options,
        text::is_separator,
        text::{Span, coordinate, syntax},
    },
};

pub(crate) fn read(span: Span<'_>, options: &Options) -> Result<Record, Error> {
    let game = options.game.ok_or_else(|| {
        Error::new(ErrorCode::BadGame, "an opening file does not state its board")
            .with_hint("name the game, as in `--game gomoku` or `--game 20,20,5`")
    })?;
    let numbers: Vec<_> = span.text.split(is_separator).filter(|part| !part.is_empty()).collect();
    let (pairs, []) = numbers.as_chunks() else {
        return Err(syntax("the opening ends in the middle of a pair of offsets"));
    };
    let mut record = Record::empty(options)?;
    let from_centre = |offset, size: usize| {
        coordinate(offset).map(|offset| offset.saturating_add(size as i64 / 2))
    };
    let moves = pairs.iter().map(|&[dx, dy]| {
        let mv = Move::new(from_centre(dy, game.rows())?, from_centre(dx, game.cols())?);
        Ok(record.origin.note(mv, game, || format!("{dx},{dy}")))
    });
    record.tree.set_moves(moves.collect::<Result<_, Error>>()?);
    Ok(record)
}
