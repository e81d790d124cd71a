//! Holds the library's imports to the house in `docs/dev/architecture.md`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// What each room may use besides itself and the rules. A folder is a room if it is listed.
const ROOMS: [(&str, &[&str]); 27] = [
    ("rules", &[]),
    ("classic", &[]),
    ("batch", &[]),
    ("draw", &[]),
    ("proof", &[]),
    ("search", &[]),
    ("tactics", &[]),
    ("record/guess", &["record"]),
    ("record/formats", &["record", "record/guess"]),
    ("record/stream", &["record", "record/guess", "record/formats"]),
    ("record", &[]),
    ("judgement", &["tactics"]),
    ("lookahead", &["tactics", "judgement", "search"]),
    ("solve/bitboard", &["tactics"]),
    ("solve/dfpn", &["tactics", "search", "proof", "solve", "solve/bitboard"]),
    (
        "solve/wins",
        &["tactics", "judgement", "search", "lookahead", "proof", "solve", "solve/bitboard"],
    ),
    (
        "solve/portfolio",
        &["search", "proof", "solve", "solve/bitboard", "solve/dfpn", "solve/wins"],
    ),
    ("solve/gravity", &["tactics", "search", "proof", "solve"]),
    ("solve", &["search", "proof", "solve/portfolio", "solve/gravity"]),
    ("engine", &["tactics", "judgement", "search", "lookahead", "proof", "solve"]),
    ("review", &["record", "draw", "search", "solve", "engine"]),
    ("outline", &["record", "proof"]),
    ("explore", &["record", "draw"]),
    ("cases", &["classic", "record", "draw", "search", "solve"]),
    ("env", &["batch", "search", "solve", "engine"]),
    ("training", &["tactics", "judgement", "search", "lookahead", "solve/wins"]),
    ("", &[]),
];

/// Each module's code without its comments, by a path such as `rules/game`. The crate's is empty.
type Modules = BTreeMap<String, String>;

fn load(folder: &Path, module: &str, modules: &mut Modules) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let name =
            if ["mod", "lib"].contains(&stem) { module.to_owned() } else { join(module, stem) };
        if path.is_dir() {
            load(&path, &name, modules);
        } else if path.extension().is_some_and(|it| it == "rs") && stem != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            modules.insert(
                name,
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect(),
            );
        }
    }
}

fn join(module: &str, name: &str) -> String {
    format!("{module}/{name}").trim_matches('/').to_owned()
}

/// Takes a path such as `a::{b, c::d}` off the start of `text`, and returns `a/b` and `a/c/d`.
fn expand(text: &mut &str) -> Vec<String> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        *text = rest;
        while !text.starts_with('}') {
            paths.extend(expand(text));
            *text = text[text.find([',', '}']).unwrap()..].trim_start_matches([',', ' ']);
        }
        *text = &text[1..];
        return paths;
    }
    let name = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    *text = &text[name.len()..];
    let Some(rest) = text.strip_prefix("::") else { return vec![name.to_owned()] };
    *text = rest;
    expand(text).iter().map(|path| join(name, path)).collect()
}

/// The paths that follow each `word` in some code.
fn paths_after(code: &str, word: &str) -> Vec<String> {
    code.match_indices(word).flat_map(|(at, _)| expand(&mut &code[at + word.len()..])).collect()
}

/// The module that defines what `path` names in the module `from`.
fn resolve(modules: &Modules, from: &str, path: &str) -> String {
    let (name, rest) = path.split_once('/').unwrap_or((path, ""));
    let mut imports = ["pub use ", "pub(crate) use ", "pub(super) use "]
        .iter()
        .flat_map(|word| paths_after(&modules[from], word));
    match name {
        "crate" => resolve(modules, "", rest),
        "super" => resolve(modules, from.rsplit_once('/').map_or("", |it| it.0), rest),
        "" => from.to_owned(),
        _ if modules.contains_key(&join(from, name)) => resolve(modules, &join(from, name), rest),
        _ => imports
            .find(|import| import.ends_with(&format!("/{name}")))
            .map_or(from.to_owned(), |import| resolve(modules, from, &import)),
    }
}

/// The other modules that each one uses. Passing a name on with `pub use` is no use of it.
fn arrows() -> BTreeMap<String, BTreeSet<String>> {
    let mut modules = Modules::new();
    load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut modules);
    let uses = |(name, code): (&String, &String)| {
        let code = code.replace("pub use ", "").replace(") use ", "");
        let rooted = ["crate", "super"].into_iter().flat_map(|root| {
            paths_after(&code, &format!("{root}::")).into_iter().map(move |path| join(root, &path))
        });
        let paths = rooted.chain(paths_after(&code, "use "));
        let used = paths.map(|path| resolve(&modules, name, &path)).filter(|used| used != name);
        (name.clone(), used.collect())
    };
    modules.iter().filter(|(name, _)| !name.is_empty()).map(uses).collect()
}

#[test]
fn the_arrows_between_rooms_point_one_way() {
    let room = |module: &str| ROOMS.into_iter().find(|room| module.starts_with(room.0)).unwrap();
    let arrows = arrows();
    assert!(
        arrows["solve/dfpn/certify"].contains("proof/format")
            && arrows["classic"].contains("rules/game")
    );
    for (module, used) in &arrows {
        let (own, allowed) = room(module);
        assert!(!own.is_empty(), "{module} is in no room");
        for used in used {
            let other = room(used).0;
            assert!(
                [own, "rules"].contains(&other) || allowed.contains(&other),
                "{module} uses {used}"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = arrows();
    loop {
        let before = left.clone();
        let is_used = |module: &String| before.values().any(|used| used.contains(module));
        left.retain(|module, used| {
            is_used(module) && used.iter().any(|it| before.contains_key(it))
        });
        if left.len() == before.len() {
            break assert!(left.is_empty(), "these are in a circle: {:?}", left.keys());
        }
    }
}
