//! What a JSON text holds besides its records and their keys.
//!
//! Only what is known to be kept passes. A form that the readers learn later is reported as lost until it is
//! added here.

use std::collections::BTreeSet;

use serde_json::{Deserializer, Map, Value};

use super::names;
use crate::record::text::plain_name;

type Object = Map<String, Value>;

const VARIATION_KEYS: [&str; 6] = ["parent", "ply", "moves", "turns", "comments", "markup"];

/// Names each such thing, up to the first place where the text is not strict JSON.
pub(crate) fn find(text: &str) -> BTreeSet<String> {
    let mut spare = Spare::default();
    for value in Deserializer::from_str(text).into_iter() {
        match value {
            Ok(value) => spare.value(&value),
            Err(error) => {
                spare.note(format!("the text on line {} that is not JSON", error.line()));
                break;
            }
        }
    }
    spare.0
}

#[derive(Default)]
struct Spare(BTreeSet<String>);

/// A key whose value is null says nothing.
fn members(object: &Object) -> impl Iterator<Item = (&String, &Value)> {
    object.iter().filter(|(_, value)| !value.is_null())
}

/// The key that has one of these names, if only one has.
fn key_among<'a>(object: &'a Object, names: &[&str]) -> Option<&'a String> {
    let mut keys = object.keys().filter(|key| names.contains(&plain_name(key).as_str()));
    keys.next().filter(|_| keys.next().is_none())
}

fn is_object_of_scalars(value: &Value) -> bool {
    let is_scalar = |value: &Value| !value.is_array() && !value.is_object();
    value.as_object().is_some_and(|object| object.values().all(is_scalar))
}

impl Spare {
    fn note(&mut self, what: String) {
        self.0.insert(what);
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.value(item)),
            Value::Object(object) => self.object(object),
            Value::String(text) if text.contains('#') => self.note("a remark after #".to_owned()),
            _ => {}
        }
    }

    fn object(&mut self, object: &Object) {
        let key = |names| key_among(object, names);
        if key(&["moves"]).or(key(&["board"])).is_some() {
            return self.record(object);
        }
        let place = match (key(names::ROW), key(names::COLUMN), key(names::CELL)) {
            (Some(row), Some(column), _) => vec![row, column],
            (None, _, Some(cell)) => vec![cell],
            _ => return self.wrapper(object),
        };
        let player = key(names::PLAYER);
        for (key, value) in members(object) {
            if place.contains(&key) || player == Some(key) {
                self.value(value);
            } else {
                self.note(format!("the key {key} of a move"));
            }
        }
    }

    fn wrapper(&mut self, object: &Object) {
        for (key, value) in members(object) {
            self.note(format!("the key {key}"));
            if value.is_array() {
                self.value(value);
            }
        }
    }

    /// The reader itself notes the keys of a record that it does not know.
    fn record(&mut self, object: &Object) {
        for (key, value) in members(object) {
            match plain_name(key).as_str() {
                "moves" | "board" => self.value(value),
                "tags" | "comments" if is_object_of_scalars(value) => {}
                "markup" if value.is_object() => {}
                "variations" if value.is_array() => self.variations(value),
                "tags" | "comments" | "markup" | "variations" => {
                    self.note(format!("the key {key}"));
                }
                _ => {}
            }
        }
    }

    fn variations(&mut self, list: &Value) {
        for variation in list.as_array().into_iter().flatten().filter_map(Value::as_object) {
            self.record(variation);
            for (key, _) in members(variation) {
                if !VARIATION_KEYS.contains(&key.as_str()) {
                    self.note(format!("the key {key} of a variation"));
                }
            }
        }
    }
}
