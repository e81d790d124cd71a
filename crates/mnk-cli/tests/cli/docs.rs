//! Each `console` example of the README and the docs prints what it shows. A line that ends in
//! `...` is compared only that far.

use std::{fs, path::Path};

use crate::Place;

#[test]
fn console_examples_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
    {
        let (text, place) =
            (fs::read_to_string(&page).unwrap().replace('\r', ""), Place::with(&[]));
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let args = command
                .strip_prefix("mnk ")
                .or(command.strip_prefix("cargo run -q --release -- "))
                .unwrap();
            let out = place.run(args).out;
            let agrees = |(shown, line): (&str, &str)| {
                shown.strip_suffix("...").map_or(shown == line, |start| line.starts_with(start))
            };
            let same = shown.lines().count() == out.lines().count()
                && shown.lines().zip(out.lines()).all(agrees);
            assert!(same, "{}: `{command}` prints\n{out}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 5);
}
