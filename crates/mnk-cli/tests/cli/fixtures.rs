//! The library and the command give the answers in `fixtures/answers.jsonl`. The Python and
//! JavaScript packages are held to the same file.

use mnk::{
    Limits, Rule, Rules,
    engine::Engine,
    record::{self, Options, Verdict},
    solve,
};
use serde_json::{Value, json};

use crate::Place;

fn library(case: &Value) -> Value {
    let option = |name| case["options"][name].as_str();
    let options = Options::new()
        .game(option("game").map(|game| game.parse::<Rules>().unwrap()))
        .rule(option("rule").map(|rule| rule.parse::<Rule>().unwrap()));
    let record = record::read_one(case["input"].as_str().unwrap(), &options);
    let game = || record.as_ref().unwrap().replay().unwrap();
    match case["call"].as_str().unwrap() {
        "judge" if case["options"]["strict"] == true => json!(Verdict::new(record).strict()),
        "judge" => json!(Verdict::new(record)),
        "solve" => json!(solve::solve(&game(), &solve::Options::new().shortest(true)).unwrap()),
        "best" => json!(Engine::new().best(&game(), &Limits::new().nodes(50_000)).unwrap()),
        _ => {
            let format = case["to"].as_str().unwrap().parse().unwrap();
            json!({"text": record.unwrap().write(format).unwrap().text})
        }
    }
}

fn command(case: &Value) -> Value {
    let mut args = match case["call"].as_str().unwrap() {
        "judge" => "judge - -f json".to_owned(),
        "solve" => "solve - -f json --shortest".to_owned(),
        "best" => "best - -f json --nodes 50000".to_owned(),
        _ => format!("convert - --to {}", case["to"]),
    };
    for (name, value) in case["options"].as_object().unwrap() {
        args += &format!(" --{name} {}", value.as_str().unwrap_or_default());
    }
    let run = Place::with(&[]).pipe(case["input"].as_str().unwrap(), &args);
    if case["call"] == "write" { json!({"text": run.out}) } else { run.json().remove(0) }
}

/// The keys of `answer` that `expected` has.
fn part(answer: &Value, expected: &Value) -> Value {
    match expected.as_object() {
        Some(keys) => keys.iter().map(|(key, value)| (key, part(&answer[key], value))).collect(),
        None => answer.clone(),
    }
}

#[test]
fn the_library_and_the_command_give_the_shared_answers() {
    for line in include_str!("../../../../fixtures/answers.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        for answer in [library(&case), command(&case)] {
            assert_eq!(part(&answer, &case["expect"]), case["expect"], "{line}");
        }
    }
}
