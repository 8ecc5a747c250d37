//! Materials, and the textures that they use.

mod factors;
mod finish;
mod glossy;
mod images;
mod slots;
mod textures;

use std::collections::{BTreeMap, BTreeSet};

use lampgrid_scene::{Handle, Material, Scene};

pub use self::factors::{field, set_factors};
use self::images::Images;
use self::slots::{METALLIC_ROUGHNESS, PlannedSlots};
use self::textures::{Bake, Textures};
use crate::data::{Data, texels_with_mipmaps};
use crate::error::{Result, Within};
use crate::json::{Index, extras};

/// A material as some nodes use it. Those that cast no shadow get a copy that casts none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MaterialKey {
    /// `None` is glTF's default material.
    pub index: Option<Index>,
    pub casts_shadow: bool,
}

/// The materials in the scene.
#[derive(Default)]
pub struct Materials(BTreeMap<MaterialKey, Handle<Material>>);

impl Materials {
    /// `key` is one of those that were planned.
    pub fn handle(&self, key: MaterialKey) -> Handle<Material> {
        self.0[&key]
    }

    pub fn copies_of(&self, index: Index) -> Vec<Handle<Material>> {
        let keys = [true, false].map(|casts_shadow| MaterialKey { index: Some(index), casts_shadow });
        keys.iter().filter_map(|key| self.0.get(key).copied()).collect()
    }
}

/// The materials to add, once it is known that their images fit the limits.
pub struct MaterialPlan {
    used: BTreeSet<MaterialKey>,
    slots: BTreeMap<Index, PlannedSlots>,
    images: Images,
}

impl MaterialPlan {
    pub fn new(data: &Data, used: BTreeSet<MaterialKey>) -> Result<Self> {
        let mut slots = BTreeMap::new();
        for index in used.iter().filter_map(|key| key.index) {
            slots.insert(index, plan_slots(data, index)?);
        }
        let images =
            Images::admit(data, slots.values().flatten().flatten().map(|slot| slot.image).collect())?;
        let mut bakes = BTreeSet::new();
        for (index, planned) in &slots {
            let Some(bake) = Bake::of(&data.document.materials[index.get()], planned) else { continue };
            if bakes.insert(bake.key()) {
                let sizes = bake.sources.into_iter().flatten().filter_map(|source| images.size(source));
                let texels = texels_with_mipmaps(glossy::baked_size(sizes));
                data.budget.spend::<[[u8; 4]; 2]>(texels).within("material", index)?;
            }
        }
        Ok(Self { used, slots, images })
    }

    pub fn add_to(self, data: &Data, scene: &mut Scene) -> Result<Materials> {
        let mut textures = Textures::new(self.images.decode(data)?);
        let mut materials = Materials::default();
        for key in self.used {
            let mut material = Material::default();
            if let Some(index) = key.index {
                let json = &data.document.materials[index.get()];
                textures.fill(json, self.slots[&index], scene, &mut material).within("material", index)?;
                set_factors(json, &mut material);
                material.casts_shadow = json
                    .extras
                    .get(&extras::CAST_SHADOW, &data.warnings, "material", index.0)
                    .unwrap_or(true);
            }
            material.casts_shadow &= key.casts_shadow;
            let added = scene.add_material(material);
            materials.0.insert(key, added.within("material", key.index.unwrap_or_default())?);
        }
        Ok(materials)
    }
}

fn plan_slots(data: &Data, index: Index) -> Result<PlannedSlots> {
    let json = data.document.materials.at(index)?;
    let warn = |flaw| data.warnings.add("material", index.0, flaw);
    let mut planned = slots::plan(data, index, json).within("material", index)?;
    if json.extensions.transmission.as_ref().is_some_and(|it| it.transmission_texture.is_some()) {
        warn("the texture of KHR_materials_transmission is ignored");
    }
    if let (Some(_), [Some(diffuse), Some(specular), ..]) = (&json.extensions.glossy, slots::infos(json))
        && !diffuse.is_mapped_like(specular)
    {
        warn("its specular-glossiness texture is ignored, as it is not mapped like its diffuse texture");
        planned[METALLIC_ROUGHNESS] = None;
    }
    Ok(planned)
}
