//! Values that a record holds as the text that they display as.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::value::{Error as KeyError, StrDeserializer};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serializer};

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Text<'_> {
    fn parse<T: FromStr<Err: Display>, E: Error>(&self) -> Result<T, E> {
        self.0.parse().map_err(E::custom)
    }
}

/// A key, or `None` for one that a later version added.
struct Key<T>(Option<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Key<T>, D::Error> {
        let Text(key) = Text::deserialize(from)?;
        Ok(Key(T::deserialize(StrDeserializer::<KeyError>::new(&key)).ok()))
    }
}

/// A list of keys, without those that a later version added.
pub fn known<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Key<T>>::deserialize(from)?.into_iter().filter_map(|key| key.0).collect())
}

pub mod one {
    use super::*;

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        Text::deserialize(from)?.parse()
    }
}

pub mod optional {
    use super::*;
    use crate::game::Wall;

    pub fn serialize<S: Serializer>(wall: &Option<Wall>, to: S) -> Result<S::Ok, S::Error> {
        serde::Serialize::serialize(&wall.map(|wall| wall.to_string()), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Wall>, D::Error> {
        Option::<Text>::deserialize(from)?.map(|text| text.parse()).transpose()
    }
}

pub mod many {
    use super::*;
    use crate::game::Move;

    pub fn serialize<S: Serializer>(moves: &[Move], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(moves.iter().map(Move::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Move>, D::Error> {
        Vec::<Text>::deserialize(from)?.iter().map(Text::parse).collect()
    }
}

pub mod side {
    use super::*;
    use crate::game::Side;

    pub fn serialize<S: Serializer>(side: &Side, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(side.key())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Side, D::Error> {
        Side::read(&Text::deserialize(from)?.0).map_err(Error::custom)
    }
}
