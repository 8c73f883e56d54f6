//! Plain values are stored as they are, and containers as what they hold.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use super::Persist;

macro_rules! persist_plain {
    ($($type:ty),*) => {$(
        impl Persist for $type {
            type Stored = Self;

            fn store(&self) -> Self {
                self.clone()
            }

            fn load(stored: Self, _: i32) -> Result<Self, String> {
                Ok(stored)
            }
        }
    )*};
}

persist_plain!(bool, u8, u16, u32, u64, u128, usize, i32, i64, f32, f64, String, ByteBuf);

macro_rules! persist_list {
    ($($type:ty $(where $bound:ident)?),*) => {$(
        impl<T: Persist $(+ $bound)?> Persist for $type {
            type Stored = Vec<T::Stored>;

            fn store(&self) -> Self::Stored {
                self.iter().map(T::store).collect()
            }

            fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
                stored.into_iter().map(|value| T::load(value, data_version)).collect()
            }
        }
    )*};
}

persist_list!(Vec<T>, VecDeque<T>, Arc<[T]>, BTreeSet<T> where Ord);

macro_rules! persist_pointer {
    ($($type:ident),*) => {$(
        impl<T: Persist> Persist for $type<T> {
            type Stored = T::Stored;

            fn store(&self) -> Self::Stored {
                T::store(self)
            }

            fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
                T::load(stored, data_version).map(Self::new)
            }
        }
    )*};
}

persist_pointer!(Arc, Box);

macro_rules! persist_tuple {
    ($($type:ident $place:tt),*) => {
        impl<$($type: Persist),*> Persist for ($($type,)*) {
            type Stored = ($($type::Stored,)*);

            fn store(&self) -> Self::Stored {
                ($(self.$place.store(),)*)
            }

            fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
                Ok(($($type::load(stored.$place, data_version)?,)*))
            }
        }
    };
}

persist_tuple!(A 0, B 1);
persist_tuple!(A 0, B 1, C 2);

impl Persist for Arc<str> {
    type Stored = String;

    fn store(&self) -> String {
        self.to_string()
    }

    fn load(stored: String, _: i32) -> Result<Self, String> {
        Ok(stored.into())
    }
}

impl<T: Persist> Persist for Option<T> {
    type Stored = Option<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(T::store)
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        stored.map(|value| T::load(value, data_version)).transpose()
    }
}

impl<T: Persist, E: Persist> Persist for Result<T, E> {
    type Stored = Result<T::Stored, E::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(T::store).map_err(E::store)
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        match stored {
            Ok(value) => T::load(value, data_version).map(Ok),
            Err(cause) => E::load(cause, data_version).map(Err),
        }
    }
}

impl<T: Persist, const LENGTH: usize> Persist for [T; LENGTH]
where
    [T::Stored; LENGTH]: Serialize + DeserializeOwned,
{
    type Stored = [T::Stored; LENGTH];

    fn store(&self) -> Self::Stored {
        self.each_ref().map(T::store)
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        exactly(Vec::load(stored.into(), data_version)?, "values")
    }
}

impl<K: Persist<Stored: Ord> + Ord, V: Persist> Persist for BTreeMap<K, V> {
    type Stored = BTreeMap<K::Stored, V::Stored>;

    fn store(&self) -> Self::Stored {
        self.iter().map(|(key, value)| (key.store(), value.store())).collect()
    }

    fn load(stored: Self::Stored, data_version: i32) -> Result<Self, String> {
        stored.into_iter().map(|entry| Persist::load(entry, data_version)).collect()
    }
}

pub fn exactly<T, const LENGTH: usize>(values: Vec<T>, what: &str) -> Result<[T; LENGTH], String> {
    values.try_into().map_err(|values: Vec<T>| format!("it has {} {what}, not {LENGTH}", values.len()))
}
