use std::f64::consts::TAU;

use glam::DVec2;

use crate::geometry::{Ray, SLACK, checked, facing, meeting, side};
use crate::horizon::{BLIND, Face, Horizon, Nearer, OPEN, Span, locate, nearer, ranges};
use crate::wall::Blocker;
use crate::{Region, View, WallId, WallsError};

/// All that one [`View`] sees or lights: a star about its eye, bounded by walls, shadows and arcs.
///
/// It keeps no reference to the walls, and does not follow their edits.
#[derive(Clone, Debug)]
pub struct Visibility {
    view: View,
    spans: Vec<Span>,
    faces: Vec<Face>,
}

/// A stretch of the boundary, counter-clockwise. Straight lines from the eye join one to the next.
enum Piece {
    Wall(WallId, [DVec2; 2]),
    /// The limit of the radius: a unit vector, and the radians swept from it.
    Arc(DVec2, f64),
    /// The directions outside the cone.
    Eye,
}

impl Visibility {
    pub(crate) fn new(view: View, horizon: Horizon) -> Self {
        let (spans, faces) = horizon.finish();
        Self { view, spans, faces }
    }

    /// The view that this answers.
    pub fn view(&self) -> View {
        self.view
    }

    /// Whether `point` is seen, in time logarithmic in the number of walls seen. A point that is
    /// not finite, or is beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE), is not.
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        let Ok(point) = checked(point.into()) else { return false };
        let eye = self.view.eye;
        if point == eye || point.distance_squared(eye) > self.view.range().powi(2) {
            return point == eye;
        }
        let shows = |span: &Span| match (span.face, self.faces[span.face].ends) {
            (OPEN | BLIND, _) => span.face == OPEN,
            (_, [a, b]) => side(a, b, point) >= 0.0,
        };
        let ray = Ray::new(eye, point);
        let index = locate(&self.spans, &ray, eye);
        let before = index.checked_sub(1).unwrap_or(self.spans.len() - 2);
        shows(&self.spans[index])
            || (self.spans[index].from.order(&ray, eye).is_eq() && shows(&self.spans[before]))
    }

    /// The area, with true arcs. It is infinite if an endless view escapes the walls.
    pub fn area(&self) -> f64 {
        let eye = self.view.eye;
        let radius = self.view.range();
        let mut twice = 0.0;
        self.trace(radius, |piece| match piece {
            Piece::Wall(_, [a, b]) => twice += side(a, b, eye).max(0.0),
            Piece::Arc(_, sweep) => twice += radius * radius * sweep.max(f64::MIN_POSITIVE),
            Piece::Eye => {}
        });
        twice / 2.0
    }

    /// The outline, counter-clockwise when y is up, without its first point repeated. It can be
    /// drawn as a fan of triangles about the eye.
    ///
    /// Fails if an endless view escapes the walls.
    pub fn polygon(&self) -> Result<Vec<DVec2>, WallsError> {
        if !self.is_bounded() {
            return Err(WallsError::Unbounded);
        }
        Ok(self.polygon_within(f64::INFINITY))
    }

    /// The [`polygon`](Self::polygon) as a region, to combine with others.
    pub fn region(&self) -> Result<Region, WallsError> {
        Ok(Region::covered_by([self.polygon()?.as_slice()]))
    }

    /// The stretches of wall that are seen, counter-clockwise. A wall comes once for each stretch.
    /// Where walls lie on one another, one of them stands for all.
    pub fn walls(&self) -> Vec<(WallId, [DVec2; 2])> {
        let mut seen = Vec::new();
        self.trace(self.view.range(), |piece| {
            if let Piece::Wall(id, ends) = piece {
                seen.push((id, ends));
            }
        });
        seen
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.view.radius.is_some() || self.lap().iter().all(|span| span.face != OPEN)
    }

    /// The outline, cut off at `limit` if the view's own radius is greater.
    pub(crate) fn polygon_within(&self, limit: f64) -> Vec<DVec2> {
        let eye = self.view.eye;
        let radius = self.view.range().min(limit);
        let longest_step = TAU / f64::from(self.view.circle_steps.max(8));
        let mut points = Vec::with_capacity(2 * self.spans.len());
        self.trace(radius, |piece| match piece {
            Piece::Wall(_, ends) => points.extend(ends),
            Piece::Arc(mut unit, sweep) => {
                let steps = (sweep / longest_step).ceil().max(1.0);
                let step = DVec2::from_angle(sweep / steps);
                points.extend((0..steps as usize + usize::from(sweep < TAU)).map(|_| {
                    let point = eye + unit * radius;
                    unit = step.rotate(unit);
                    point
                }));
            }
            Piece::Eye => points.push(eye),
        });
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        points
    }

    /// Whether taking a wall away could change this.
    pub(crate) fn ends_at(&self, id: WallId) -> bool {
        self.lap().iter().any(|span| self.faces[span.face].id == id)
    }

    /// Whether putting up a wall could change this.
    pub(crate) fn is_cut_by(&self, wall: &Blocker) -> bool {
        let eye = self.view.eye;
        let Some(new) = facing(eye, wall.ends) else { return false };
        let cuts = |[start, end]: [Ray; 2]| {
            let spans = self.spans[locate(&self.spans, &start, eye)..].windows(2);
            spans.take_while(|pair| pair[0].from.order(&end, eye).is_lt()).any(|pair| {
                let span = pair[0];
                let next = pair[1].from;
                let from = if span.from.order(&start, eye).is_lt() { start } else { span.from };
                let to = if end.order(&next, eye).is_lt() { end } else { next };
                let old = self.faces[span.face].ends;
                match span.face {
                    OPEN | BLIND => span.face == OPEN,
                    _ => !matches!(nearer(eye, old, new, from.through, to.through), Nearer::Old),
                }
            })
        };
        let (range, wrapped) = ranges(eye, new);
        clip(eye, self.view.range() * SLACK, new).is_some() && (cuts(range) || wrapped.is_some_and(cuts))
    }

    fn lap(&self) -> &[Span] {
        &self.spans[..self.spans.len() - 1]
    }

    /// Visits the boundary's pieces in order.
    fn trace(&self, radius: f64, mut visit: impl FnMut(Piece)) {
        let eye = self.view.eye;
        let mut lap = self.lap();
        if let [first, .., last] = lap
            && first.face == last.face
        {
            lap = &lap[1..];
        }
        let unit = |point: DVec2| (point - eye).normalize_or(DVec2::X);
        let angle = |from: DVec2, to: DVec2| side(from, to, eye).atan2((from - eye).dot(to - eye));
        // No wall covers half a turn, so an arc beside one goes the short way.
        let arc = |from: DVec2, to: DVec2| Piece::Arc(unit(from), angle(from, to).abs());
        for (index, span) in lap.iter().enumerate() {
            let from = span.from.through;
            let to = lap.get(index + 1).unwrap_or(&lap[0]).from.through;
            let Face { ends, id, .. } = self.faces[span.face];
            match span.face {
                BLIND => visit(Piece::Eye),
                OPEN if lap.len() == 1 => visit(Piece::Arc(DVec2::X, TAU)),
                OPEN => {
                    let sweep = angle(from, to);
                    visit(Piece::Arc(unit(from), if sweep < 0.0 { TAU + sweep } else { sweep }));
                }
                _ => {
                    let hit = |at: DVec2| if ends.contains(&at) { at } else { meeting(eye, at, ends) };
                    let [a, b] = [hit(from), hit(to)];
                    let Some(inside) = clip(eye, radius, [a, b]) else {
                        visit(arc(from, to));
                        continue;
                    };
                    if inside[0] != a {
                        visit(arc(from, inside[0]));
                    }
                    visit(Piece::Wall(id, inside));
                    if inside[1] != b {
                        visit(arc(inside[1], to));
                    }
                }
            }
        }
    }
}

/// The part of a segment that is within a circle.
#[inline]
fn clip(centre: DVec2, radius: f64, [a, b]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let [a_inside, b_inside] = [a, b].map(|end| end.distance_squared(centre) <= radius * radius);
    if a_inside && b_inside {
        return Some([a, b]);
    }
    let (along, length) = (b - a).normalize_and_length();
    let height = side(a, b, centre) / length;
    let half_chord = ((radius - height) * (radius + height)).max(0.0).sqrt();
    let foot = centre - along.perp() * height;
    let [start, end] = [a, b].map(|point| (point - centre).dot(along));
    let meets = a_inside || b_inside || (half_chord > 0.0 && start < 0.0 && end > 0.0);
    meets.then(|| {
        [
            if a_inside { a } else { foot - along * half_chord },
            if b_inside { b } else { foot + along * half_chord },
        ]
    })
}
