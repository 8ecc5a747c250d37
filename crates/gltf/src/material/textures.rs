//! From decoded images to the scene's textures.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use lampgrid_scene::{Handle, Material, Scene, Texture, TextureUse};

use super::glossy::{self, Factors};
use super::images::ImageKey;
use super::slots::{self, BASE_COLOR, METALLIC_ROUGHNESS, PlannedSlots, PlannedTexture};
use crate::error::Result;
use crate::json;

/// What a specular-glossiness material's textures are made from.
pub struct Bake {
    factors: Factors,
    pub sources: [Option<ImageKey>; 2],
}

pub type BakeKey = ([[u32; 4]; 2], [Option<ImageKey>; 2]);

impl Bake {
    /// `None` where the factors and the diffuse texture as it is will do.
    pub fn of(json: &json::Material, planned: &PlannedSlots) -> Option<Self> {
        let factors = Factors::of(json.extensions.glossy.as_deref()?);
        let sources = [BASE_COLOR, METALLIC_ROUGHNESS].map(|slot| Some(planned[slot]?.image));
        let [diffuse, specular] = sources;
        let is_needed = specular.is_some() || (diffuse.is_some() && !factors.is_dielectric());
        is_needed.then_some(Self { factors, sources })
    }

    pub fn key(&self) -> BakeKey {
        (self.factors.bits(), self.sources)
    }
}

/// Adds each texture to the scene when a material first uses it.
pub struct Textures {
    decoded: BTreeMap<ImageKey, Texture>,
    added: BTreeMap<ImageKey, Handle<Texture>>,
    baked: BTreeMap<BakeKey, [Handle<Texture>; 2]>,
}

impl Textures {
    pub fn new(decoded: BTreeMap<ImageKey, Texture>) -> Self {
        Self { decoded, added: BTreeMap::new(), baked: BTreeMap::new() }
    }

    pub fn fill(
        &mut self,
        json: &json::Material,
        planned: PlannedSlots,
        scene: &mut Scene,
        material: &mut Material,
    ) -> Result<()> {
        let mut planned = planned.map(|slot| slot.filter(|slot| self.decoded.contains_key(&slot.image)));
        let mapping = planned[BASE_COLOR].or(planned[METALLIC_ROUGHNESS]);
        if let Some((bake, mapping)) = Bake::of(json, &planned).zip(mapping) {
            let [color, finish] = self.bake(&bake, scene)?;
            material.base_color_texture = Some(texture_use(color, mapping));
            material.metallic_roughness_texture = Some(texture_use(finish, mapping));
            planned[BASE_COLOR] = None;
            planned[METALLIC_ROUGHNESS] = None;
        }
        for (slot, planned) in slots::slots(material).into_iter().zip(planned) {
            let Some(planned) = planned else { continue };
            let add = || scene.add_texture(self.decoded[&planned.image].clone());
            *slot = Some(texture_use(*self.added.entry(planned.image).or_insert_with(add), planned));
        }
        Ok(())
    }

    fn bake(&mut self, bake: &Bake, scene: &mut Scene) -> Result<[Handle<Texture>; 2]> {
        Ok(match self.baked.entry(bake.key()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                let sources = bake.sources.map(|source| self.decoded.get(&source?));
                *unknown
                    .insert(glossy::bake(bake.factors, sources)?.map(|texture| scene.add_texture(texture)))
            }
        })
    }
}

fn texture_use(texture: Handle<Texture>, planned: PlannedTexture) -> TextureUse {
    let mut used = TextureUse::new(texture);
    used.sampler = planned.sampler;
    used.uv_set = planned.uv_set;
    used
}
