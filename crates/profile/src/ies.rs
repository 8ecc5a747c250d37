//! The text of IES LM-63, from 1986 to 2019.

use crate::web::{Photometry, Web};
use crate::{Profile, ProfileError};

const MOST_ANGLES: usize = 4096;
const MOST_VALUES: usize = 1 << 18;
/// What DOS put at the end of a text.
const END_OF_FILE: char = '\u{1a}';
const QUOTED_LETTERS: usize = 24;

pub(crate) struct Ies {
    pub web: Web,
    /// Angles of tilt, and the lamp's output at each.
    pub tilt: [Vec<f32>; 2],
}

/// The words after the `TILT` line, each with the number of its line.
struct Words<'a> {
    rest: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    /// That of the last word taken.
    line: usize,
}

impl Words<'_> {
    fn error(&self, problem: impl Into<String>) -> ProfileError {
        ProfileError::Ies { line: self.line, problem: problem.into() }
    }

    fn number(&mut self, what: &str) -> Result<f32, ProfileError> {
        let (line, word) =
            self.rest.next().ok_or_else(|| self.error(format!("the file ends where {what} should be")))?;
        self.line = line;
        word.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
            let start: String = word.chars().take(QUOTED_LETTERS).collect();
            self.error(format!("{what} should be a number, and is {start:?}"))
        })
    }

    fn skip(&mut self, what: &[&str]) -> Result<(), ProfileError> {
        what.iter().try_for_each(|what| self.number(what).map(drop))
    }

    fn factor(&mut self, what: &str) -> Result<f32, ProfileError> {
        let factor = self.number(what)?;
        if factor < 0.0 { Err(self.error(format!("{what} is negative"))) } else { Ok(factor) }
    }

    fn count(&mut self, what: &str) -> Result<usize, ProfileError> {
        let count = self.number(what)?;
        let is_usable = count.fract() == 0.0 && (1.0..=MOST_ANGLES as f32).contains(&count);
        let flaw =
            || self.error(format!("{what} should be a whole number from 1 to {MOST_ANGLES}, and is {count}"));
        is_usable.then_some(count as usize).ok_or_else(flaw)
    }

    /// They ascend, from the least to the greatest that may be.
    fn angles(
        &mut self,
        what: &str,
        count: usize,
        [least, greatest]: [f32; 2],
    ) -> Result<Vec<f32>, ProfileError> {
        let mut angles: Vec<f32> = Vec::new();
        for _ in 0..count {
            let angle = self.number(what)?;
            let least = angles.last().copied().unwrap_or(least);
            if !(least..=greatest).contains(&angle) {
                return Err(
                    self.error(format!("{what} should be from {least} to {greatest}, and is {angle}"))
                );
            }
            angles.push(angle);
        }
        Ok(angles)
    }

    fn tilt(&mut self) -> Result<[Vec<f32>; 2], ProfileError> {
        self.skip(&["the lamp's geometry"])?;
        let count = self.count("the number of tilt angles")?;
        let angles = self.angles("a tilt angle", count, [0.0, 180.0])?;
        let factors = (0..count).map(|_| self.factor("a tilt factor")).collect::<Result<_, _>>()?;
        Ok([angles, factors])
    }

    /// A further number means that the others were miscounted. Further text, such as `END`, is common.
    fn end(&mut self) -> Result<(), ProfileError> {
        match self.number("") {
            Ok(_) => {
                Err(self.error("there are more numbers than the angles need; a decimal mark must be a point"))
            }
            Err(_) => Ok(()),
        }
    }
}

/// What follows `TILT=`, if the line starts so.
fn tilt_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once('=')?;
    key.trim_start_matches('\u{feff}').trim().eq_ignore_ascii_case("TILT").then_some(value.trim())
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Ies, ProfileError> {
    if bytes.len() > Profile::MAX_FILE_BYTES {
        return Err(ProfileError::TooLong);
    }
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
    let mut lines = (1..).zip(lines);
    let (line, tilt) =
        lines.find_map(|(number, line)| Some((number, tilt_of(line)?))).ok_or(ProfileError::NotIes)?;
    let is_between_words = |letter: char| letter.is_whitespace() || letter == ',' || letter == END_OF_FILE;
    let words =
        lines.flat_map(move |(number, line)| line.split(is_between_words).map(move |word| (number, word)));
    let mut words = Words { rest: Box::new(words.filter(|(_, word)| !word.is_empty())), line };
    let tilt = if tilt.eq_ignore_ascii_case("INCLUDE") { words.tilt()? } else { Default::default() };

    words.skip(&["the number of lamps", "the lumens of a lamp"])?;
    let multiplier = words.factor("the candela multiplier")?;
    let vertical_count = words.count("the number of vertical angles")?;
    let horizontal_count = words.count("the number of horizontal angles")?;
    if vertical_count * horizontal_count > MOST_VALUES {
        return Err(words.error(format!("the angles make over {MOST_VALUES} directions")));
    }
    let photometry = match words.number("the photometric type")? {
        1.0 => Photometry::C,
        2.0 => Photometry::B,
        3.0 => Photometry::A,
        other => return Err(words.error(format!("the photometric type should be 1, 2 or 3, and is {other}"))),
    };
    words.skip(&["the unit", "the width", "the length", "the height"])?;
    let ballast = words.factor("the ballast factor")?;
    let ballast_and_lamp = words.factor("the field after the ballast factor")?;
    words.skip(&["the watts"])?;
    // From 1995 on, that field is no factor.
    let is_early = !text
        .trim_start_matches('\u{feff}')
        .lines()
        .find(|line| !line.trim().is_empty())
        .is_some_and(|first| ["LM-63-1995", "LM-63-20"].iter().any(|version| first.contains(version)));
    let scale = multiplier * ballast * if is_early { ballast_and_lamp } else { 1.0 };

    let [vertical_range, horizontal_range] = photometry.ranges();
    let verticals = words.angles("a vertical angle", vertical_count, vertical_range)?;
    let horizontals = words.angles("a horizontal angle", horizontal_count, horizontal_range)?;
    let planes = photometry.all_planes(&horizontals).ok_or_else(|| {
        words.error("the horizontal angles should be one, span 90° from 0°, or span from 180° to 360°")
    })?;
    let mut candela = Vec::new();
    for _ in 0..vertical_count * horizontal_count {
        // Measurements dip a little under 0.
        let value = words.number("a candela value")?.max(0.0) * scale;
        candela.push(
            value.is_finite().then_some(value).ok_or_else(|| words.error("a candela value is too large"))?,
        );
    }
    words.end()?;
    let candela = planes.iter().flat_map(|&(_, plane)| &candela[plane * vertical_count..][..vertical_count]);
    let candela = candela.copied().collect();
    let horizontals = planes.into_iter().map(|(angle, _)| angle).collect();
    Ok(Ies { web: Web { photometry, verticals, horizontals, candela }, tilt })
}
