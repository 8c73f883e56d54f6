//! Conversions between the simulation's types and the current format's.
//!
//! Each names every field or case, so one that is added to either side does not compile until it is saved.

mod blocks;
mod chunks;
mod containers;
mod entities;
mod events;
mod items;
mod plugins;
mod whole;
mod worlds;

use serde::{Serialize, de::DeserializeOwned};

pub use self::worlds::Header;

/// A type of the simulation that has a stored form.
pub trait Persist: Sized {
    /// This is its form in the current format.
    type Stored: Serialize + DeserializeOwned;

    /// Returns its stored form.
    fn store(&self) -> Self::Stored;

    /// Makes it again from a stored form whose names are those of `data_version`. An error says what is wrong with it.
    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String>;
}

/// Converts a struct field by field. `live as stored` is a field that has been renamed since it was first stored.
macro_rules! persist_struct {
    ($live:ty => $stored:ident { $($field:ident $(as $stored_field:ident)?),* $(,)? }) => {
        $crate::convert::persist_struct!(@named $live => $stored { $($field [$($stored_field)? $field])* });
    };
    (@named $live:ty => $stored:ident { $($field:ident [$stored_field:ident $($_unused:ident)?])* }) => {
        impl $crate::convert::Persist for $live {
            type Stored = $crate::schema::v2::$stored;

            fn store(&self) -> Self::Stored {
                let Self { $($field),* } = self;
                Self::Stored { $($stored_field: $crate::convert::Persist::store($field)),* }
            }

            fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
                Ok(Self { $($field: $crate::convert::Persist::load(stored.$stored_field, data_version)?),* })
            }
        }
    };
}

/// Converts an enum case by case.
macro_rules! persist_enum {
    ($live:ty => $stored:ident { $($case:ident $(($value:ident))? $({ $($field:ident),* })?),* $(,)? }) => {
        impl $crate::convert::Persist for $live {
            type Stored = $crate::schema::v2::$stored;

            fn store(&self) -> Self::Stored {
                match self {
                    $(Self::$case $(($value))? $({ $($field),* })? => $crate::schema::v2::$stored::$case
                        $(($crate::convert::Persist::store($value)))?
                        $({ $($field: $crate::convert::Persist::store($field)),* })?,)*
                }
            }

            fn load(stored: Self::Stored, _data_version: i32) -> Result<Self, String> {
                Ok(match stored {
                    $($crate::schema::v2::$stored::$case $(($value))? $({ $($field),* })? => Self::$case
                        $(($crate::convert::Persist::load($value, _data_version)?))?
                        $({ $($field: $crate::convert::Persist::load($field, _data_version)?),* })?,)*
                })
            }
        }
    };
}

/// Converts an id, which is stored as its number.
macro_rules! persist_id {
    ($($live:ty => $stored:ident),*) => {$(
        impl $crate::convert::Persist for $live {
            type Stored = $crate::schema::v2::$stored;

            fn store(&self) -> Self::Stored {
                self.0
            }

            fn load(stored: Self::Stored, _: i32) -> Result<Self, String> {
                Ok(Self(stored))
            }
        }
    )*};
}

/// Converts an entry of one of the game's registries, which is stored as its name. `fixed` names are
/// Mortar's own, and so the same in every version of the game.
macro_rules! persist_name {
    (@fixed $($live:ty),*) => {
        $($crate::convert::persist_name!(@parsed_by $live, |name, _| <$live>::parse(name));)*
    };
    (@parsed_by $live:ty, $parse:expr) => {
        impl $crate::convert::Persist for $live {
            type Stored = $crate::schema::v2::Name;

            fn store(&self) -> Self::Stored {
                self.name().into()
            }

            fn load(name: Self::Stored, data_version: i32) -> Result<Self, String> {
                $parse(&name, data_version).map_err(|unknown| unknown.to_string())
            }
        }
    };
    ($($live:ty),*) => {
        $($crate::convert::persist_name!(@parsed_by $live, <$live>::parse_at);)*
    };
}

/// Converts flags, whose stored bits are their places in the list given here.
macro_rules! persist_flags {
    ($live:ty => $stored:ty, [$($flag:ident),*]) => {
        const _: () = assert!(<$live>::all().bits() == 0 $(| <$live>::$flag.bits())*, "a flag is not saved");

        impl $crate::convert::Persist for $live {
            type Stored = $stored;

            fn store(&self) -> Self::Stored {
                let flags = [$(Self::$flag),*].into_iter().enumerate();
                flags.fold(0, |bits, (bit, flag)| bits | <$stored>::from(self.contains(flag)) << bit)
            }

            fn load(bits: Self::Stored, _: i32) -> Result<Self, String> {
                let flags = [$(Self::$flag),*].into_iter().enumerate();
                Ok(flags.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, flag)| flag).collect())
            }
        }
    };
}

use {persist_enum, persist_flags, persist_id, persist_name, persist_struct};

/// Gives a field of a recording the form that it has in a save, through `#[serde(with = "as_stored")]`.
pub mod as_stored {
    use mortar_data::DATA_VERSION;
    use serde::{Deserialize as _, Deserializer, Serialize as _, Serializer, de::Error as _};

    use super::Persist;

    /// Writes the value's stored form.
    pub fn serialize<T: Persist, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        value.store().serialize(serializer)
    }

    /// Reads a stored form that this version of Mortar wrote.
    pub fn deserialize<'de, T: Persist, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        T::load(T::Stored::deserialize(deserializer)?, DATA_VERSION).map_err(D::Error::custom)
    }
}
