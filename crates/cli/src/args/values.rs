//! Parsers for the values of options. What they refuse is wrong usage.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use lampgrid::DeviceChoice;
use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Capacity, View};

/// An image's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 1280x720")?;
        let side = within(1..=View::MAX_SIDE);
        let width = side(width)?;
        let height = side(height)?;
        if u64::from(width) * u64::from(height) > View::MAX_PIXELS as u64 {
            return Err(format!("an image may have at most {} pixels", View::MAX_PIXELS));
        }
        Ok(Self { width, height })
    }
}

impl Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// A parser for a number in this range, which NaN never is.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Clone + fmt::Debug,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {:?} to {:?}", range.start(), range.end()))
    }
}

pub fn capacity(text: &str) -> Result<Capacity, String> {
    Capacity::at_most(within(1..=u32::MAX)(text)?).map_err(|error| error.to_string())
}

/// A grey, or `R,G,B`.
pub fn color(text: &str) -> Result<Vec3, String> {
    match text.split(',').map(within(0.0..=1e20)).collect::<Result<Vec<f32>, String>>()?[..] {
        [grey] => Ok(Vec3::splat(grey)),
        [red, green, blue] => Ok(Vec3::new(red, green, blue)),
        _ => Err("expected one number, or three as R,G,B".to_owned()),
    }
}

pub fn point(text: &str) -> Result<DVec3, String> {
    let numbers = text.split(',').map(within(-1e15..=1e15)).collect::<Result<Vec<f64>, String>>()?;
    numbers.try_into().map(DVec3::from_array).map_err(|_| "expected X,Y,Z, such as 0,1.7,5".to_owned())
}

pub fn device(text: &str) -> Result<DeviceChoice, String> {
    if text.is_empty() {
        return Err("expected a device's number, or a part of its name".to_owned());
    }
    Ok(text.parse().map_or_else(|_| DeviceChoice::named(text), DeviceChoice::numbered))
}
