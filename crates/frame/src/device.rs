//! Which of a backend's devices is opened.

use std::fmt::{self, Display};

use crate::RenderError;

/// What a device is. Those that are usually faster come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that shares the host's memory.
    Integrated,
    /// A virtual GPU, or one whose driver does not say.
    Other,
    /// A driver that runs on the CPU, as lavapipe does.
    Software,
}

impl Display for DeviceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Discrete => "discrete",
            Self::Integrated => "integrated",
            Self::Other => "other",
            Self::Software => "software",
        })
    }
}

/// A device that the system has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// The name that the driver gives it.
    pub name: String,
    /// What it is.
    pub kind: DeviceKind,
    /// Why it cannot be used, if it cannot.
    pub flaw: Option<String>,
}

impl DeviceInfo {
    /// A device with these fields.
    pub fn new(name: String, kind: DeviceKind, flaw: Option<String>) -> Self {
        Self { name, kind, flaw }
    }
}

/// Something that has been made on a chosen device.
#[derive(Debug)]
pub struct Opened<T> {
    /// What was made.
    pub value: T,
    /// A line for each device that would have come first, which says why it did not.
    pub passed_over: Vec<String>,
}

impl<T> Opened<T> {
    /// Makes something else of the value.
    pub fn map<U>(self, make: impl FnOnce(T) -> U) -> Opened<U> {
        Opened { value: make(self.value), passed_over: self.passed_over }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Wanted {
    #[default]
    Any,
    Numbered(usize),
    Named(String),
}

/// Which device to open. By default it is the first usable one of the best [kind](DeviceKind).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeviceChoice {
    wanted: Wanted,
    turn: usize,
}

impl DeviceChoice {
    /// The device with this index in its backend's list, and no other.
    pub fn numbered(index: usize) -> Self {
        Self { wanted: Wanted::Numbered(index), turn: 0 }
    }

    /// The best device whose name holds this text, in upper or lower case.
    pub fn named(part: &str) -> Self {
        Self { wanted: Wanted::Named(part.to_owned()), turn: 0 }
    }

    /// For one of several workers, counted from 0, which then take equally good devices in turn.
    #[must_use]
    pub fn for_worker(self, turn: usize) -> Self {
        Self { turn, ..self }
    }

    /// Whether any device will do.
    pub fn allows_any(&self) -> bool {
        self.wanted == Wanted::Any
    }

    /// Calls `open` with the index of each device that will do, the best first, until it succeeds. If none
    /// does, the text says why.
    pub fn open<T>(
        &self,
        devices: &[DeviceInfo],
        mut open: impl FnMut(usize) -> Result<T, RenderError>,
    ) -> Result<Opened<T>, String> {
        let mut passed_over = Vec::new();
        for index in self.ranked(devices) {
            let DeviceInfo { name, flaw, .. } = &devices[index];
            let outcome = match flaw {
                Some(flaw) => Err(flaw.clone()),
                None => open(index).map_err(|error| error.to_string()),
            };
            match outcome {
                Ok(value) => return Ok(Opened { value, passed_over }),
                Err(reason) => passed_over.push(format!("device {index}, {name}, is passed over: {reason}")),
            }
        }
        Err(if passed_over.is_empty() { self.absence(devices) } else { passed_over.join("; ") })
    }

    /// The indices of the devices that match. Within a kind the flawed come first, so that they get named.
    fn ranked(&self, devices: &[DeviceInfo]) -> Vec<usize> {
        let matches = |&index: &usize| match &self.wanted {
            Wanted::Any => true,
            Wanted::Numbered(wanted) => index == *wanted,
            Wanted::Named(part) => devices[index].name.to_lowercase().contains(&part.to_lowercase()),
        };
        let rank = |&index: &usize| (devices[index].kind, devices[index].flaw.is_none());
        let mut ranked: Vec<usize> = (0..devices.len()).filter(matches).collect();
        ranked.sort_by_key(rank);
        for equals in ranked.chunk_by_mut(|a, b| rank(a) == rank(b)) {
            equals.rotate_left(self.turn % equals.len());
        }
        ranked
    }

    fn absence(&self, devices: &[DeviceInfo]) -> String {
        let listed: Vec<String> =
            devices.iter().zip(0..).map(|(it, index)| format!("{index}: {}", it.name)).collect();
        let listed = listed.join("; ");
        match &self.wanted {
            Wanted::Numbered(index) if !devices.is_empty() => {
                format!("there is no device {index}, only {listed}")
            }
            Wanted::Named(part) if !devices.is_empty() => {
                format!("no name holds \"{part}\"; there is {listed}")
            }
            _ => "the drivers list none".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn devices() -> Vec<DeviceInfo> {
        let usable = |name: &str, kind| DeviceInfo::new(name.to_owned(), kind, None);
        vec![
            usable("Soft", DeviceKind::Software),
            usable("Small", DeviceKind::Integrated),
            usable("Big A", DeviceKind::Discrete),
            DeviceInfo::new("Old".to_owned(), DeviceKind::Discrete, Some("it is old".to_owned())),
            usable("Big B", DeviceKind::Discrete),
        ]
    }

    fn taken(choice: DeviceChoice) -> Result<usize, String> {
        choice.open(&devices(), Ok).map(|opened| opened.value)
    }

    #[test]
    fn workers_take_the_best_devices_in_turn() {
        for choice in [DeviceChoice::default(), DeviceChoice::named("bIG")] {
            let turns = [0, 1, 2, 3].map(|turn| taken(choice.clone().for_worker(turn)).unwrap());
            assert_eq!(turns, [2, 4, 2, 4]);
        }
        assert_eq!(taken(DeviceChoice::numbered(0).for_worker(1)), Ok(0));
    }

    #[test]
    fn each_better_device_that_is_passed_over_has_its_reason() {
        let open = |index| if index < 2 { Ok(index) } else { Err(RenderError::OutOfMemory) };
        let Opened { value, passed_over } = DeviceChoice::default().open(&devices(), open).unwrap();
        assert_eq!((value, passed_over.len()), (1, 3));
        assert_eq!(passed_over[0], "device 3, Old, is passed over: it is old");
        assert!(passed_over[2].contains("Big B") && passed_over[2].contains("out of memory"));
    }

    #[test]
    fn no_other_device_stands_in_for_one_that_was_asked_for() {
        assert!(taken(DeviceChoice::numbered(3)).unwrap_err().contains("it is old"));
        assert!(taken(DeviceChoice::numbered(5)).unwrap_err().contains("4: Big B"));
        assert!(taken(DeviceChoice::named("huge")).unwrap_err().contains("0: Soft"));
    }
}
