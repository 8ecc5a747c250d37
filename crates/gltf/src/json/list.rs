//! Lists whose errors name the item, and the integers that point into them.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};

use crate::error::{Result, invalid};

/// Marks the parser's message for a list that is past its limit.
pub const TOO_MANY: &str = "there are more than the limit of";

pub trait Item {
    const NAME: &'static str;
    const LIMIT: usize;
}

#[derive(Debug)]
pub struct List<T>(Vec<T>);

impl<T: Item> List<T> {
    pub fn at(&self, index: Index) -> Result<&T> {
        let absent = || invalid(format_args!("there is no {} {index}; the file has {}", T::NAME, self.len()));
        self.0.get(index.get()).ok_or_else(absent)
    }
}

impl<T> List<T> {
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn append(&mut self, other: List<impl Into<T>>) {
        self.0.extend(other.0.into_iter().map(Into::into));
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Item + Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Item + Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list with each {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> std::result::Result<List<T>, A::Error> {
        let mut items = Vec::new();
        loop {
            let index = items.len();
            let named =
                |problem: &dyn fmt::Display| A::Error::custom(format_args!("{} {index}: {problem}", T::NAME));
            match seq.next_element().map_err(|error| named(&error))? {
                None => break,
                Some(_) if index == T::LIMIT => return Err(named(&format_args!("{TOO_MANY} {index}"))),
                Some(_) if items.try_reserve(1).is_err() => return Err(named(&"there is no memory for it")),
                Some(item) => items.push(item),
            }
        }
        items.shrink_to_fit();
        Ok(List(items))
    }
}

/// An index or a code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub u32);

impl Index {
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count or an offset. It is below 2⁴⁸, so that sums of a few, or of strides, cannot overflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size(pub u64);

impl<'de> Deserialize<'de> for Index {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_u64(WholeBelow(1 << 32)).map(|value| Self(value as u32))
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_u64(WholeBelow(1 << 48)).map(Self)
    }
}

/// glTF lets an integer be written as `2.0` or `2e0`.
struct WholeBelow(u64);

impl Visitor<'_> for WholeBelow {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", self.0 - 1)
    }

    fn visit_u64<E: Error>(self, value: u64) -> std::result::Result<u64, E> {
        if value < self.0 { Ok(value) } else { Err(E::invalid_value(Unexpected::Unsigned(value), &self)) }
    }

    fn visit_f64<E: Error>(self, value: f64) -> std::result::Result<u64, E> {
        if value >= 0.0 && value.fract() == 0.0 {
            self.visit_u64(value as u64)
        } else {
            Err(E::invalid_value(Unexpected::Float(value), &self))
        }
    }
}
