//! One primitive's triangles and raw attributes, whether they lie in accessors or in Draco data.

use crate::data::{Data, Rows};
use crate::error::{Result, Within, invalid};
use crate::json::{self, Index, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    List,
    Strip,
    Fan,
}

impl Topology {
    /// `None` for points and lines.
    pub fn of(primitive: &json::Primitive) -> Result<Option<Self>> {
        match primitive.mode.map_or(4, |mode| mode.0) {
            0..=3 => Ok(None),
            4 => Ok(Some(Self::List)),
            5 => Ok(Some(Self::Strip)),
            6 => Ok(Some(Self::Fan)),
            mode => Err(invalid(format_args!("{mode} is not a mode"))),
        }
    }

    pub fn triangle_count(self, corners: u32) -> u32 {
        if self == Self::List { corners / 3 } else { corners.saturating_sub(2) }
    }

    fn triangle(self, i: u32) -> [u32; 3] {
        match self {
            Self::List => [3 * i, 3 * i + 1, 3 * i + 2],
            Self::Strip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Self::Fan => [i + 1, i + 2, 0],
        }
    }
}

pub struct Source<'a, 'd> {
    data: &'a Data<'d>,
    primitive: &'a json::Primitive,
    /// How many vertices each accessor must have.
    stored: u32,
    /// The vertices that are read.
    rows: Rows,
    #[cfg(feature = "draco")]
    draco: Option<super::draco::Draco<'a>>,
}

impl<'a, 'd> Source<'a, 'd> {
    /// Also gives the triangles, whose indices count among the vertices that are read.
    pub fn open(
        data: &'a Data<'d>,
        primitive: &'a json::Primitive,
        topology: Topology,
        positions: Index,
    ) -> Result<(Self, Vec<[u32; 3]>)> {
        #[cfg(feature = "draco")]
        if let Some(packed) = &primitive.extensions.draco {
            let draco = super::draco::Draco::decode(data, packed)?;
            let stored = draco.vertices();
            let triangles = draco.triangles();
            check_indices(triangles.as_flattened(), stored)?;
            return Ok((
                Self { data, primitive, stored, rows: Rows::Run(0..stored), draco: Some(draco) },
                triangles,
            ));
        }
        let stored = data.count(positions)?;
        let mut source = Self {
            data,
            primitive,
            stored,
            rows: Rows::Run(0..stored),
            #[cfg(feature = "draco")]
            draco: None,
        };
        let indices = match primitive.indices {
            Some(accessor) => {
                let mut indices = data.indices(accessor)?;
                check_indices(&indices, stored).within("accessor", accessor)?;
                source.rows = renumber(&mut indices);
                Some(indices)
            }
            // The count is only a claim until the positions have been read.
            None => data
                .floats(positions, Shape::Vec3, &Rows::Run(0..0))
                .map(|_| None)
                .within("attribute", "POSITION")?,
        };
        let count = topology.triangle_count(indices.as_ref().map_or(stored, |indices| indices.len() as u32));
        if indices.is_none() || topology != Topology::List {
            data.budget.spend::<[u32; 3]>(count as usize)?;
        }
        let vertex = |corner: u32| indices.as_ref().map_or(corner, |indices| indices[corner as usize]);
        Ok((source, (0..count).map(|i| topology.triangle(i).map(vertex)).collect()))
    }

    pub fn shape(&self, name: &str) -> Option<Shape> {
        Some(self.data.document.accessors.get(self.primitive.attributes.get(name)?.get())?.shape)
    }

    /// All are finite.
    pub fn positions(&self) -> Result<Vec<f32>> {
        let values = self.attribute("POSITION", Shape::Vec3)?;
        if values.iter().all(|value| value.is_finite()) {
            return Ok(values);
        }
        let index = self.primitive.attributes["POSITION"];
        Err(invalid("it holds a NaN or an infinity"))
            .within("accessor", index)
            .within("attribute", "POSITION")
    }

    /// Empty if the primitive has no such attribute. The values need not be finite.
    pub fn attribute(&self, name: &str, shape: Shape) -> Result<Vec<f32>> {
        let Some(&index) = self.primitive.attributes.get(name) else { return Ok(Vec::new()) };
        #[cfg(feature = "draco")]
        if let Some(draco) = &self.draco {
            let accessor = self.data.document.accessors.at(index);
            let values = accessor.and_then(|accessor| draco.floats(self.data, name, accessor, shape.width()));
            if let Some(values) = values.within("attribute", name)? {
                return Ok(values);
            }
        }
        self.accessor(index, shape).within("attribute", name)
    }

    pub fn accessor(&self, index: Index, shape: Shape) -> Result<Vec<f32>> {
        let count = self.data.count(index)?;
        let stored = self.stored;
        if count != stored {
            return Err(invalid(format_args!("accessor {index} has {count} elements for {stored} vertices")));
        }
        self.data.raw_floats(index, shape, &self.rows)
    }
}

fn check_indices(indices: &[u32], vertices: u32) -> Result<()> {
    match indices.iter().max().filter(|&&index| index >= vertices) {
        Some(index) => Err(invalid(format_args!("it uses vertex {index}, but there are only {vertices}"))),
        None => Ok(()),
    }
}

/// Chooses vertices to read, never more than there are indices, and makes `indices` count among them.
fn renumber(indices: &mut [u32]) -> Rows {
    let run =
        indices.iter().min().map_or(0, |&first| first)..indices.iter().max().map_or(0, |&last| last + 1);
    if run.len() <= indices.len() {
        indices.iter_mut().for_each(|index| *index -= run.start);
        return Rows::Run(run);
    }
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices.iter_mut().for_each(|index| *index = used.partition_point(|other| other < index) as u32);
    Rows::Picked(used)
}
