//! Primitives compressed by `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{self, Accessor, Attributes};

pub struct Draco<'a> {
    mesh: Mesh,
    ids: &'a Attributes,
}

impl<'a> Draco<'a> {
    pub fn decode(data: &Data, packed: &'a json::Draco) -> Result<Self> {
        let bytes = data.view(packed.buffer_view)?;
        // The decoder's tables take about this many bytes for each face and point.
        let most = (data.budget.left() / 128).min(crate::limits::ACCESSOR_ELEMENTS);
        let limits = DecodeLimits::default().with_max_points(most).with_max_faces(most);
        let mut input =
            DecoderBuffer::new(&bytes).with_limits(limits.with_max_decoded_bytes(data.budget.left()));
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut input, &mut mesh)
            .map_err(|error| invalid(format_args!("its Draco data cannot be decoded: {error}")))
            .within("buffer view", packed.buffer_view)?;
        data.budget.spend::<[u32; 3]>(mesh.num_faces())?;
        Ok(Self { mesh, ids: &packed.attributes })
    }

    pub fn vertices(&self) -> u32 {
        self.mesh.num_points() as u32
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.mesh.faces().iter().map(|face| face.map(|point| point.0)).collect()
    }

    /// `None` if the attribute is not among the compressed ones.
    pub fn floats(
        &self,
        data: &Data,
        name: &str,
        accessor: &Accessor,
        width: usize,
    ) -> Result<Option<Vec<f32>>> {
        let Some(id) = self.ids.get(name) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id.0);
        let attribute =
            attribute.filter(|attribute| usize::from(attribute.num_components()) == width).ok_or_else(
                || invalid(format_args!("the Draco data has no attribute {id} of {width} components")),
            )?;
        data.budget.spend::<f32>(self.mesh.num_points() * width)?;
        let mut values = attribute.read_f32s(self.mesh.num_points(), width);
        if attribute.data_type().is_integral() {
            values.iter_mut().for_each(|value| *value = accessor.dequantize(*value));
        }
        Ok(Some(values))
    }
}
