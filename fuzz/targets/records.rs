//! Any bytes are read without a panic, and a legal game survives each format that holds it.

#![no_main]

use mnk::{
    Rules,
    record::{self, Format, Options, Record, Verdict},
};

const WRITTEN: [Format; 5] = [Format::Json, Format::Sgf, Format::Csv, Format::Psq, Format::Moves];
const ONLY_READ: [Format; 10] = [
    Format::Board,
    Format::Openings,
    Format::Rif,
    Format::RenLib,
    Format::Pgn,
    Format::Rec,
    Format::BinaryPos,
    Format::Calls,
    Format::Pons,
    Format::Uci,
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last byte picks the options, so that a plain file is a fine seed.
    let Some((&choice, bytes)) = data.split_last() else { return };
    let games = [None, Some(Rules::TICTACTOE), Some(Rules::RENJU), Some(Rules::CONNECT4)];
    let format = WRITTEN.into_iter().chain(ONLY_READ).nth(usize::from(choice & 31));
    let options = Options::new().game(games[usize::from(choice >> 6)]).format(format);
    record::passed_over(bytes, &options);
    for record in record::read(bytes, &options) {
        let verdict = Verdict::new(record);
        serde_json::to_string(&verdict).unwrap();
        let (Some(record), Ok(game)) = (verdict.record(), verdict.game()) else { continue };
        if let Ok(live) = record.resume() {
            let stored = Record::from(&live).write(Format::Json).unwrap().text;
            let again = record::read_one(&stored, &Options::new()).unwrap().resume().unwrap();
            assert_eq!((again.game(), again.step()), (live.game(), live.step()), "{stored}");
        }
        for (format, written) in
            WRITTEN.into_iter().filter_map(|format| Some((format, record.write(format).ok()?)))
        {
            let text = format.header().to_owned() + &written.text;
            let again =
                record::read(&text, &Options::new().game(game.rules()).rule(game.rules().rule()));
            assert_eq!(again.len(), 1, "{text}");
            assert_eq!(
                again[0].clone().and_then(|record| record.replay()).as_ref(),
                Ok(game),
                "{text}"
            );
        }
    }
});
