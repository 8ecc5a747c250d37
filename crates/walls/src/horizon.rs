//! The nearest wall in every direction: a depth buffer of one dimension, with no pixels.
//!
//! ```text
//! turn   0          1.2       1.9            3.1        4
//!        | wall 7   | open    | wall 2       | wall 7   |      spans, each up to the next
//! ```
//!
//! A span starts at the end of a wall, which is exact, or where two walls cross, which is rounded.
//! A wall is only ever given directions that it truly covers, so rounding can pick the wrong one of
//! two walls where they are equally far, but can never open a gap.

use std::f64::consts::PI;

use glam::DVec2;

use crate::geometry::{Ray, SLACK, TURN_ERROR, facing, meeting, side};
use crate::wall::Blocker;
use crate::{View, WallId};

/// Sectors are halved at this many spans, so that a splice stays cheap however much is seen.
const SECTOR_SPANS: usize = 256;

/// A wall is wide if this many sectors start behind it.
const WIDE_SECTORS: usize = 2;

/// Radians. The two edges of a thinner cone, or of a thinner gap in one, might round past each other.
const THINNEST_CONE: f64 = 1e-12;

/// What ends the sight of a span.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// Counter-clockwise about the eye.
    pub ends: [DVec2; 2],
    pub id: WallId,
    /// No part of it is farther than this.
    far_squared: f64,
}

/// The face of directions in which no wall was met.
pub(crate) const OPEN: usize = 0;
/// The face of directions outside the cone.
pub(crate) const BLIND: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub from: Ray,
    pub face: usize,
}

/// The index of the span that holds `ray`. The last of `spans` only marks where they end.
#[inline]
pub(crate) fn locate(spans: &[Span], ray: &Ray, eye: DVec2) -> usize {
    let mut index = span_before(spans, ray.turn);
    while index + 2 < spans.len() && spans[index + 1].from.order(ray, eye).is_le() {
        index += 1;
    }
    index
}

/// The last span that starts before `turn` beyond all doubt, or else the first.
#[inline]
fn span_before(spans: &[Span], turn: f64) -> usize {
    spans[1..spans.len() - 1].partition_point(|span| span.from.turn < turn - TURN_ERROR)
}

/// The ranges of directions that a facing wall covers: two if it lies across +x.
#[inline]
pub(crate) fn ranges(eye: DVec2, [a, b]: [DVec2; 2]) -> ([Ray; 2], Option<[Ray; 2]>) {
    if a.y < eye.y && b.y >= eye.y {
        ([Ray::new(eye, a), Ray::last(eye)], (b.y > eye.y).then(|| [Ray::first(eye), Ray::new(eye, b)]))
    } else {
        ([Ray::new(eye, a), Ray::new(eye, b)], None)
    }
}

/// Which of two walls is nearer, over directions that both cover.
pub(crate) enum Nearer {
    Old,
    New,
    /// They cross at `at`. The new one is nearer either up to there or from there on.
    Each {
        at: DVec2,
        new_first: bool,
    },
}

/// Compares two facing walls between `from` and `to`. A tie goes to the old one.
#[inline]
pub(crate) fn nearer(eye: DVec2, old: [DVec2; 2], new: [DVec2; 2], from: DVec2, to: DVec2) -> Nearer {
    let [start, end] = new.map(|point| side(old[0], old[1], point));
    if start <= 0.0 && end <= 0.0 {
        return Nearer::Old;
    } else if start >= 0.0 && end >= 0.0 {
        return Nearer::New;
    }
    let [old_start, old_end] = old.map(|point| side(new[0], new[1], point));
    if old_start >= 0.0 && old_end >= 0.0 {
        return Nearer::Old;
    } else if old_start <= 0.0 && old_end <= 0.0 {
        return Nearer::New;
    }
    // The shorter wall gives the more accurate point.
    let new_is_shorter = new[0].distance_squared(new[1]) < old[0].distance_squared(old[1]);
    let at = if new_is_shorter { meeting(old[0], old[1], new) } else { meeting(new[0], new[1], old) };
    let new_first = start > 0.0;
    let whole = |new_wins: bool| if new_wins { Nearer::New } else { Nearer::Old };
    if side(from, at, eye) <= 0.0 {
        whole(!new_first)
    } else if side(at, to, eye) <= 0.0 {
        whole(new_first)
    } else {
        Nearer::Each { at, new_first }
    }
}

pub(crate) struct Horizon {
    eye: DVec2,
    /// Runs of spans, in order. Each ends with a marker at the start of the next.
    sectors: Vec<Vec<Span>>,
    faces: Vec<Face>,
    redrawn: Vec<Span>,
}

impl Horizon {
    pub fn new(view: &View) -> Self {
        let eye = view.eye;
        let mut spans = Vec::with_capacity(64);
        spans.push(Span { from: Ray::first(eye), face: OPEN });
        match view.cone {
            Some(cone) if cone.half_angle < THINNEST_CONE => spans[0].face = BLIND,
            Some(cone) if cone.half_angle < PI - THINNEST_CONE => {
                let axis = (cone.direction / cone.direction.abs().max_element()).normalize();
                let edge = |angle: f64| Ray::along(eye, DVec2::from_angle(angle).rotate(axis));
                let start = Span { from: edge(-cone.half_angle), face: OPEN };
                let end = Span { from: edge(cone.half_angle), face: BLIND };
                let edges = if start.from.turn < end.from.turn { [start, end] } else { [end, start] };
                spans[0].face = edges[1].face;
                if edges[0].from.order(&spans[0].from, eye).is_eq() {
                    spans.clear();
                }
                spans.extend(edges);
            }
            _ => {}
        }
        spans.push(Span { from: Ray::last(eye), face: OPEN });
        let mut faces = Vec::with_capacity(64);
        let no_wall = |far_squared: f64| Face { ends: [eye; 2], id: WallId::default(), far_squared };
        faces.extend([no_wall(f64::INFINITY), no_wall(-1.0)]);
        Self { eye, sectors: vec![spans], faces, redrawn: Vec::with_capacity(16) }
    }

    /// The spans of the whole lap, with the marker of its end, and the faces that they name.
    pub fn finish(self) -> (Vec<Span>, Vec<Face>) {
        let joined = self.sectors.into_iter().reduce(|mut spans, sector| {
            spans.pop();
            let continued = spans.last().is_some_and(|last| last.face == sector[0].face);
            spans.extend(&sector[usize::from(continued)..]);
            spans
        });
        (joined.unwrap_or_default(), self.faces)
    }

    #[inline]
    fn sector_before(&self, turn: f64) -> usize {
        self.sectors[1..].partition_point(|sector| sector[0].from.turn < turn - TURN_ERROR)
    }

    /// Whether nothing in a box can be seen. The eye is outside it. In doubt the answer is no.
    #[inline]
    pub fn hides(&self, [min, max]: [DVec2; 2], nearest_squared: f64) -> bool {
        let eye = self.eye;
        let pick = |low_x: bool, low_y: bool| {
            DVec2::new(if low_x { min.x } else { max.x }, if low_y { min.y } else { max.y })
        };
        let east = eye.x < min.x;
        let west = eye.x > max.x;
        let north = eye.y < min.y;
        let south = eye.y > max.y;
        let start = Ray::new(eye, pick(south || (east && !north), east || (north && !west))).turn;
        let end = Ray::new(eye, pick(north || (east && !south), west || (north && !east))).turn;
        let covers = |span: &Span| {
            let Face { ends: [a, b], far_squared, .. } = self.faces[span.face];
            far_squared < nearest_squared
                || (span.face != OPEN && side(a, b, pick(b.y > a.y, b.x < a.x)) <= 0.0)
        };
        let covered = |start: f64, end: f64| {
            for sector in &self.sectors[self.sector_before(start)..] {
                for span in &sector[span_before(sector, start)..sector.len() - 1] {
                    if span.from.turn > end + TURN_ERROR {
                        return true;
                    } else if !covers(span) {
                        return false;
                    }
                }
            }
            true
        };
        if east && !north && !south { covered(0.0, end) && covered(start, 4.0) } else { covered(start, end) }
    }

    /// A bound on the number of spans.
    #[inline]
    pub fn most_spans(&self) -> usize {
        self.sectors.len() * SECTOR_SPANS
    }

    /// Whether drawing a wall would visit many spans.
    #[inline]
    pub fn is_wide(&self, wall: &Blocker) -> bool {
        if self.sectors.len() <= WIDE_SECTORS {
            return false;
        }
        let Some(ends) = facing(self.eye, wall.ends) else { return false };
        let sectors = |[start, end]: [Ray; 2]| {
            self.sector_before(end.turn).saturating_sub(self.sector_before(start.turn))
        };
        let (range, wrapped) = ranges(self.eye, ends);
        sectors(range) + wrapped.map_or(0, sectors) >= WIDE_SECTORS
    }

    /// Draws the walls of another horizon of the same view, each only where it is nearest there.
    pub fn merge(&mut self, other: Self) {
        let (spans, faces) = other.finish();
        let first_face = self.faces.len();
        self.faces.extend(faces);
        for pair in spans.windows(2).filter(|pair| !matches!(pair[0].face, OPEN | BLIND)) {
            self.draw_range(first_face + pair[0].face, &[pair[0].from, pair[1].from], 0.0);
        }
    }

    /// Lets a wall take the directions in which it is nearest. No part of it is nearer than given.
    #[inline]
    pub fn draw(&mut self, wall: &Blocker, nearest_squared: f64) {
        let Some(ends) = facing(self.eye, wall.ends) else { return };
        let far_squared = ends[0].distance_squared(self.eye).max(ends[1].distance_squared(self.eye)) * SLACK;
        let new = self.faces.len();
        self.faces.push(Face { ends, id: wall.id, far_squared });
        let (range, wrapped) = ranges(self.eye, ends);
        let mut drawn = self.draw_range(new, &range, nearest_squared);
        if let Some(range) = &wrapped {
            drawn |= self.draw_range(new, range, nearest_squared);
        }
        if !drawn {
            self.faces.pop();
        }
    }

    #[inline]
    fn draw_range(&mut self, new: usize, range: &[Ray; 2], nearest_squared: f64) -> bool {
        let mut drawn = false;
        let mut index = self.sector_before(range[0].turn);
        while self.sectors.get(index).is_some_and(|spans| spans[0].from.turn <= range[1].turn + TURN_ERROR) {
            drawn |= self.draw_in_sector(index, new, range, nearest_squared);
            let spans = &mut self.sectors[index];
            index += 1;
            if spans.len() > SECTOR_SPANS {
                let second_half = spans.split_off(spans.len() / 2);
                spans.push(second_half[0]);
                self.sectors.insert(index, second_half);
                index += 1;
            }
        }
        drawn
    }

    /// Draws face `new`, and says whether it took anything.
    fn draw_in_sector(
        &mut self,
        sector: usize,
        new: usize,
        [start, end]: &[Ray; 2],
        nearest_squared: f64,
    ) -> bool {
        let Self { eye, sectors, faces, redrawn } = self;
        let eye = *eye;
        let spans = &mut sectors[sector];
        let mut drawn = false;
        let mut index = span_before(spans, start.turn);
        // The spans from `first` up to `index` will give way to `redrawn`.
        let mut first = index;
        redrawn.clear();
        while index + 1 < spans.len() && spans[index].from.turn <= end.turn + TURN_ERROR {
            let span = &spans[index];
            let next = &spans[index + 1].from;
            let old = span.face;
            let old_face = &faces[span.face];
            index += 1;
            let mut put = |from: Ray, face: usize| {
                if redrawn.last().is_none_or(|last| last.face != face) {
                    redrawn.push(Span { from, face });
                }
            };
            if old_face.far_squared >= nearest_squared
                && start.order(next, eye).is_lt()
                && span.from.order(end, eye).is_lt()
            {
                let starts_late = span.from.order(start, eye).is_lt();
                let ends_early = end.order(next, eye).is_lt();
                let from = if starts_late { start } else { &span.from };
                let to = if ends_early { end } else { next };
                let winner = match old {
                    OPEN => Nearer::New,
                    _ => nearer(eye, old_face.ends, faces[new].ends, from.through, to.through),
                };
                if !matches!(winner, Nearer::Old) {
                    if starts_late {
                        put(span.from, old);
                    }
                    if let Nearer::Each { at, new_first } = winner {
                        put(*from, if new_first { new } else { old });
                        put(Ray::new(eye, at), if new_first { old } else { new });
                    } else {
                        put(*from, new);
                    }
                    if ends_early {
                        put(*end, old);
                    }
                    drawn = true;
                    continue;
                }
            }
            if drawn { put(span.from, old) } else { first = index }
        }
        if drawn {
            replace(spans, first, index, redrawn);
        }
        drawn
    }
}

/// `Vec::splice` for a slice of `Copy` items, which is several times quicker on so few.
#[inline]
fn replace(spans: &mut Vec<Span>, from: usize, to: usize, with: &[Span]) {
    let old_len = spans.len();
    let new_len = old_len + with.len() - (to - from);
    spans.resize(old_len.max(new_len), with[0]);
    spans.copy_within(to..old_len, from + with.len());
    spans[from..from + with.len()].copy_from_slice(with);
    spans.truncate(new_len);
}
