//! Defaults, examples and enum values, on their way from Rust expressions to JSON.

use std::marker::PhantomData;

use serde::Serialize;

use super::Fact;
use crate::model::{Json, Number};

pub enum Literal {
    Bool(bool),
    Number(Number),
    Text(&'static str),
    EmptyList,
    /// Any other expression. It runs at generation, and need not be const.
    Computed(fn() -> Written),
}

/// What serde writes for a value: JSON, nothing, or an error message.
pub struct Written {
    pub(crate) json: Result<Option<Json>, String>,
    /// Where it writes nothing: what it would write, if that is known.
    pub(crate) left_out: Option<Json>,
}

impl Written {
    pub(crate) fn of(json: Result<Option<Json>, String>) -> Self {
        Self { json, left_out: None }
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written into the schema, because it is not `Serialize`",
    note = "derive `Serialize` for it, or keep the field's default out of the schema with \
            `#[crd(no_default)]`"
)]
pub trait Writable: Serialize {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + ?Sized> Writable for T {}

pub fn write<T: Writable + ?Sized>(value: &T) -> Written {
    write_with(&|serializer| value.serialize(serializer))
}

pub fn write_default<T: Default + Writable>() -> Written {
    write(&T::default())
}

type Serializer = serde_json::Serializer<Vec<u8>>;

/// Goes through text, as a client does, so that an `f32` keeps its shortest digits.
pub fn write_with(serialize: &dyn Fn(&mut Serializer) -> serde_json::Result<()>) -> Written {
    let mut serializer = Serializer::new(Vec::new());
    let json = serialize(&mut serializer).and_then(|()| Json::parse(&serializer.into_inner()));
    Written::of(json.map(Some).map_err(|error| error.to_string()))
}

pub fn omitted() -> Written {
    Written::of(Ok(None))
}

pub fn left_out_if(is_left_out: bool, written: Written) -> Written {
    if is_left_out {
        Written { json: Ok(None), left_out: written.json.ok().flatten() }
    } else {
        written
    }
}

impl Literal {
    pub(crate) fn written(&self) -> Written {
        match self {
            Self::Bool(flag) => write(flag),
            Self::Number(Number::Integer(integer)) => write(integer),
            Self::Number(Number::F64(float)) => write(float),
            Self::Number(Number::F32(float)) => write(float),
            Self::Text(text) => write(text),
            Self::EmptyList => Written::of(Ok(Some(Json::Array(Vec::new())))),
            Self::Computed(compute) => compute(),
        }
    }
}

/// Asks the type system whether `T` is an `Option`, without asking anything else of it.
///
/// The inherent items win where they exist, and [`NotOption`] answers elsewhere.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T> Probe<Option<T>> {
    pub const IS_OPTION: bool = true;

    /// For `default` beside `skip_serializing_if = "Option::is_none"`.
    pub const DEFAULTED: Fact = Fact::Defaulted(Some(omitted));
    pub const DEFAULTED_AND_SKIPPABLE: &'static [Fact] = NONE_BY_DEFAULT;

    pub fn none() -> Option<Option<T>> {
        Some(None)
    }
}

const NONE_BY_DEFAULT: &[Fact] = &[Probe::<Option<()>>::DEFAULTED, Fact::Skippable(always)];

pub trait NotOption<T> {
    const IS_OPTION: bool = false;

    fn none() -> Option<T> {
        None
    }
}

impl<T> NotOption<T> for Probe<T> {}

/// Answers for a type of the user's that is named `Option`, whose default may be any value.
pub trait OptionLookAlike<T: Default + Writable> {
    const DEFAULTED: Fact = Fact::Defaulted(Some(write_default::<T>));
    const DEFAULTED_AND_SKIPPABLE: &'static [Fact] = &[Self::DEFAULTED, Fact::Skippable(always)];
}

impl<T: Default + Writable> OptionLookAlike<T> for Probe<T> {}

/// For a field that is known to be left out when it is `None`.
pub fn always() -> bool {
    true
}
