//! JSON that is edited in place: what is not touched keeps its very bytes, spaces and order.

use std::collections::HashMap;
use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::{Result, invalid};

/// A value. An object or a list is taken apart only when something in it is asked for.
#[derive(Clone, Debug)]
pub enum Text {
    Whole(String),
    Open(Open),
}

#[derive(Clone, Debug)]
pub struct Open {
    brackets: [char; 2],
    members: Vec<Member>,
    /// The space before the closing bracket.
    tail: String,
}

#[derive(Clone, Debug)]
struct Member {
    /// Empty in a list.
    key: String,
    /// All from the comma to the value.
    lead: String,
    value: Text,
}

const OBJECT: [char; 2] = ['{', '}'];
const LIST: [char; 2] = ['[', ']'];

/// Where `part`, which is borrowed from `whole`, starts in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

impl Open {
    fn parse(text: &str, brackets: [char; 2]) -> serde_json::Result<Self> {
        let text = text.trim_ascii();
        let mut values: Vec<(String, &RawValue)> = if brackets == OBJECT {
            serde_json::from_str::<HashMap<_, _>>(text)?.into_iter().collect()
        } else {
            serde_json::from_str::<Vec<_>>(text)?.into_iter().map(|value| (String::new(), value)).collect()
        };
        values.sort_by_key(|(_, value)| offset_in(text, value.get()));
        let mut end = 1;
        let mut members = Vec::with_capacity(values.len());
        for (key, value) in values {
            let start = offset_in(text, value.get());
            let between = &text[end..start];
            let lead = between.trim_ascii_start().strip_prefix(',').unwrap_or(between).to_owned();
            members.push(Member { key, lead, value: Text::Whole(value.get().to_owned()) });
            end = start + value.get().len();
        }
        Ok(Self { brackets, members, tail: text[end..text.len() - 1].to_owned() })
    }

    /// It is indented as the last one is.
    fn push(&mut self, key: &str, value: Text) -> usize {
        let last = self.members.last().map_or("", |member| &member.lead);
        let mut lead = last[..last.len() - last.trim_ascii_start().len()].to_owned();
        if self.brackets == OBJECT {
            let colon = if lead.is_empty() { ":" } else { ": " };
            lead = format!("{lead}{}{colon}", serde_json::Value::from(key));
        }
        self.members.push(Member { key: key.to_owned(), lead, value });
        self.members.len() - 1
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.members.iter().position(|member| member.key == key)
    }
}

impl Text {
    pub fn of(value: impl Serialize) -> Result<Self> {
        serde_json::to_string(&value).map(Self::Whole).map_err(invalid)
    }

    /// Null, which becomes an empty object or list when it is used as one.
    pub fn blank() -> Self {
        Self::Whole("null".to_owned())
    }

    fn open(&mut self, brackets: [char; 2]) -> Result<&mut Open> {
        if let Self::Whole(text) = self {
            let empty = String::from_iter(brackets);
            let opened = Open::parse(if text == "null" { &empty } else { text }, brackets);
            *self =
                Self::Open(opened.map_err(|error| invalid(format_args!("it cannot be edited: {error}")))?);
        }
        match self {
            Self::Open(open) if open.brackets == brackets => Ok(open),
            _ => Err(invalid("it has a list in place of an object")),
        }
    }

    /// An object's member, which is added if it is absent.
    pub fn member(&mut self, key: &str) -> Result<&mut Self> {
        let open = self.open(OBJECT)?;
        let index = open.position(key).unwrap_or_else(|| open.push(key, Self::blank()));
        Ok(&mut open.members[index].value)
    }

    /// `None` also if this is no object.
    pub fn find(&mut self, key: &str) -> Option<&mut Self> {
        if matches!(self, Self::Whole(text) if text == "null") {
            return None;
        }
        let open = self.open(OBJECT).ok()?;
        open.position(key).map(|index| &mut open.members[index].value)
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) -> Result<()> {
        *self.member(key)? = Self::of(value)?;
        Ok(())
    }

    /// `None` removes it.
    pub fn set_some(&mut self, key: &str, value: Option<impl Serialize>) -> Result<()> {
        match value {
            Some(value) => self.set(key, value),
            None => {
                self.remove(key);
                Ok(())
            }
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        self.find(key)?;
        let open = self.open(OBJECT).ok()?;
        Some(open.members.remove(open.position(key)?).value)
    }

    /// Removes a member of a member, and that one too if nothing is left of it.
    pub fn remove_within(&mut self, outer: &str, key: &str) -> Option<Self> {
        let holder = self.find(outer)?;
        let removed = holder.remove(key)?;
        if matches!(holder, Self::Open(open) if open.members.is_empty()) {
            self.remove(outer);
        }
        Some(removed)
    }

    pub fn item(&mut self, index: usize) -> Result<&mut Self> {
        let member = self.open(LIST)?.members.get_mut(index);
        member
            .map(|member| &mut member.value)
            .ok_or_else(|| invalid(format_args!("a list has no item {index}")))
    }

    /// Adds to a list, and gives the index.
    pub fn push(&mut self, value: Self) -> Result<usize> {
        Ok(self.open(LIST)?.push("", value))
    }

    pub fn read<T: serde::de::DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.to_string()).ok()
    }
}

impl Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Open { brackets: [opening, closing], members, tail } = match self {
            Self::Whole(text) => return formatter.write_str(text),
            Self::Open(open) => open,
        };
        write!(formatter, "{opening}")?;
        for (index, Member { lead, value, .. }) in members.iter().enumerate() {
            write!(formatter, "{}{lead}{value}", if index > 0 { "," } else { "" })?;
        }
        write!(formatter, "{tail}{closing}")
    }
}
