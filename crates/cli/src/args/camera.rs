use anyhow::Result;
use lampgrid::glam::{DQuat, DVec3};
use lampgrid::{Camera, Lens, OpenOptions};

use super::values::{point, within};
use crate::report::require_usage;

const USUAL_FOV_DEGREES: f32 = 40.0;

/// Which camera, and how it is moved.
#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("aim").args(["eye", "target"]).multiple(true))]
pub struct CameraArgs {
    /// The file's camera; `lampgrid info` lists them [default: the first, or one that frames the scene]
    #[arg(long, help_heading = "Camera", value_name = "N|NAME")]
    pub camera: Option<String>,
    /// Look from here; y is up [default: the camera's place]
    #[arg(long, help_heading = "Camera", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    eye: Option<DVec3>,
    /// Look at this point [default with --eye: the middle of the scene]
    #[arg(long, help_heading = "Camera", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    target: Option<DVec3>,
    /// The vertical field of view [default: the camera's]
    #[arg(long, help_heading = "Camera", value_name = "DEGREES", value_parser = within(0.001..=179_f32))]
    fov: Option<f32>,
    /// Look along parallel rays, and see this much from top to bottom
    #[arg(long, help_heading = "Camera", hide_short_help = true, value_name = "METRES", conflicts_with = "fov", value_parser = within(1e-9..=1e15_f32))]
    view_height: Option<f32>,
    /// The way that is up in the picture, with --eye or --target [default: 0,1,0]
    #[arg(long, help_heading = "Camera", hide_short_help = true, value_name = "X,Y,Z", requires = "aim", allow_hyphen_values = true, value_parser = point)]
    up: Option<DVec3>,
}

impl CameraArgs {
    pub fn choose(&self, options: &mut OpenOptions) {
        options.camera = self.camera.as_ref().and_then(|word| word.parse().ok());
        options.camera_name = self.camera.clone().filter(|_| options.camera.is_none());
    }

    /// The camera as the options place it, and then `turn` radians round the upright through its target.
    pub fn place(&self, mut camera: Camera, middle: DVec3, turn: f64) -> Result<Camera> {
        let target = self.target.unwrap_or(middle);
        let eye = self.eye.unwrap_or(camera.position);
        let up = self.up.unwrap_or(DVec3::Y).as_vec3();
        let aimed = Camera::looking_at(eye, target, up, USUAL_FOV_DEGREES.to_radians());
        if self.eye.is_some() || self.target.is_some() {
            require_usage(aimed.near > 0.0, "the eye and the target are one point; give another --target")?;
            camera = Camera::new(eye, aimed.rotation, camera.lens, camera.near.min(aimed.near));
        }
        if let Some(degrees) = self.fov {
            camera.lens = Lens::Perspective { fov_y: degrees.to_radians() };
            camera.near = if camera.near > 0.0 { camera.near } else { aimed.near };
        }
        if let Some(height) = self.view_height {
            camera.lens = Lens::Orthographic { half_height: 0.5 * height };
        }
        if turn != 0.0 {
            let rotation = DQuat::from_rotation_y(turn);
            camera.position = target + rotation * (camera.position - target);
            camera.rotation = (rotation.as_quat() * camera.rotation).normalize();
        }
        Ok(camera)
    }
}
