//! The library's errors as the exceptions of `mnk.errors`.

use pyo3::prelude::*;

pub(crate) type Result<T> = std::result::Result<T, Raised>;

/// An exception. Unlike `PyErr`, it can be made from the library's errors with `?`. The box keeps
/// results small on the paths that run for every move.
pub(crate) struct Raised(Box<PyErr>);

impl Raised {
    pub(crate) fn new(code: &str, message: impl Into<String>) -> Raised {
        Raised::from_json(serde_json::json!({"code": code, "message": message.into()}).to_string())
    }

    fn from_json(json: String) -> Raised {
        Raised::from(Python::attach(|py| {
            let error = py
                .import("mnk.errors")
                .and_then(|errors| errors.call_method1("_from_json", (json,)));
            error.map_or_else(|failure| failure, PyErr::from_value)
        }))
    }

    /// An error about one of many records, boards or games.
    pub(crate) fn at(place: &str, error: &mnk::Error) -> Raised {
        let mut json = serde_json::json!(error);
        json["message"] = format!("{place}: {error}").into();
        Raised::from_json(json.to_string())
    }
}

impl From<mnk::Error> for Raised {
    fn from(error: mnk::Error) -> Raised {
        Raised::from_json(serde_json::json!(error).to_string())
    }
}

impl From<mnk::MoveError> for Raised {
    fn from(error: mnk::MoveError) -> Raised {
        mnk::Error::from(error).into()
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Raised {
        Raised(Box::new(error))
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> PyErr {
        *raised.0
    }
}
