//! Bevy has any number of render layers, and lampgrid eight. They are given out as they are met.

use bevy::camera::visibility::{Layer, RenderLayers};
use bevy::prelude::*;
use lampgrid_scene::Layers;

#[derive(Default)]
pub(super) struct LayerBits(Vec<Layer>);

impl LayerBits {
    pub fn of(&mut self, layers: Option<&RenderLayers>) -> Layers {
        Layers(layers.unwrap_or_default().iter().fold(0, |bits, layer| bits | self.bit_of(layer)))
    }

    fn bit_of(&mut self, layer: Layer) -> u8 {
        let place = self.0.iter().position(|&known| known == layer).unwrap_or(self.0.len());
        let Some(bit) = 1_u8.checked_shl(place as u32) else {
            warn_once!(
                "lampgrid tells eight render layers apart; layer {layer} and any further ones cast no shadows"
            );
            return 0;
        };
        if place == self.0.len() {
            self.0.push(layer);
        }
        bit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_meet_as_in_bevy_until_there_are_more_than_eight() {
        let mut bits = LayerBits::default();
        let mut of = |layers: &[Layer]| bits.of(Some(&RenderLayers::from_layers(layers)));
        assert!(of(&[0, 100]).meets(of(&[100])));
        assert!(!of(&[0, 100]).meets(of(&[1, 2, 3, 4, 5, 6])));
        assert_eq!(of(&[7]), Layers(0));
        assert_eq!(of(&[7, 100]), of(&[100]));
    }
}
