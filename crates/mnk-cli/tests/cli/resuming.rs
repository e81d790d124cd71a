//! `mnk solve --resume`, cut short in each way.

use std::fs;
#[cfg(unix)]
use std::{thread, time::Duration};

use crate::Place;

const SOLVE: &str = "solve gomoku 'g7 k11' --resume parts --threads 1";

/// Some of the names in the folder of parts.
fn files(place: &Place, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let entries = fs::read_dir(place.0.path().join("parts")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| is_wanted(name)).collect()
}

/// How much the checker finds in X's saved lemmas.
fn saved_steps(place: &Place) -> u64 {
    let name = &files(place, |name| name.ends_with("-1.proof"))[0];
    place.run(&format!("verify parts/{name} -f json")).json()[0]["steps"].as_u64().unwrap()
}

#[test]
fn a_short_run_keeps_what_a_longer_one_saved() {
    let place = Place::with(&[]);
    place.run(&format!("{SOLVE} --nodes 20000"));
    let steps = saved_steps(&place);
    for limit in ["--nodes 300", "--nodes 0", "--time 0", "--nodes 3000"] {
        place.run(&format!("{SOLVE} {limit}"));
        assert!(saved_steps(&place) >= steps, "{limit}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_loses_no_saved_work_and_leaves_no_draft_for_long() {
    let place = Place::with(&[]);
    place.run(&format!("{SOLVE} --nodes 20000"));
    let steps = saved_steps(&place);
    let drafts = || files(&place, |name| name.starts_with('.'));
    for signal in ["KILL", "INT", "KILL", "TERM"] {
        let old_drafts = drafts();
        let mut child = place.command(&format!("{SOLVE} --proof parts/whole")).spawn().unwrap();
        // The proof's draft is made first.
        while drafts().iter().all(|draft| old_drafts.contains(draft)) {
            thread::sleep(Duration::from_millis(2));
        }
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        child.wait().unwrap();
        assert_eq!(drafts().len(), usize::from(signal == "KILL"), "{signal}");
        assert!(saved_steps(&place) >= steps, "{signal}");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_not_overwritten() {
    let place = Place::with(&[]);
    place.run(&format!("{SOLVE} --nodes 100"));
    let name = format!("parts/{}", files(&place, |name| name.ends_with(".notes"))[0]);
    fs::write(place.0.path().join(&name), "mnk-notes 9\nof a later release").unwrap();
    assert!(place.run(&format!("{SOLVE} --nodes 100")).err.contains("only version 1"));
    assert!(place.read(&format!("{name}.unused")).ends_with("later release"));
}
