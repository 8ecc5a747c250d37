//! The IES profiles and the pictures that a scene's lights have.

use glam::{DVec3, Vec3};

use crate::{Handle, Light, Profile, ProfileId, Scene, SceneError, Table};

impl Handle<Profile> {
    /// The id by which a [light](Light::with_profile) names this profile.
    pub fn id(self) -> ProfileId {
        ProfileId(self.index())
    }
}

/// Profiles.
impl Scene {
    /// The profiles.
    pub fn profiles(&self) -> &Table<Profile> {
        &self.profiles
    }

    /// Adds a profile, which any number of lights can have.
    pub fn add_profile(&mut self, profile: Profile) -> Handle<Profile> {
        self.profiles.insert(profile)
    }

    /// Removes a profile that no light has.
    pub fn remove_profile(&mut self, handle: Handle<Profile>) -> Result<Profile, SceneError> {
        let mut uses = self.lights.iter().filter_map(|(_, light)| light.profile);
        if self.profiles.contains(handle) && uses.any(|used| used.id == handle.id()) {
            return Err(SceneError::InUse("profile"));
        }
        self.profiles.remove(handle).ok_or(SceneError::Missing("profile"))
    }

    /// The profile that a light has.
    #[inline]
    pub fn profile_of(&self, light: &Light) -> Option<&Profile> {
        self.profiles.at(light.profile?.id.0)
    }

    /// The share of each colour that a light's profile sends to `position`; 1 if it has none.
    #[inline]
    pub fn profile_share(&self, light: &Light, position: DVec3) -> Vec3 {
        self.profile_of(light).map_or(Vec3::ONE, |profile| profile.share(light, position))
    }

    #[inline]
    pub(crate) fn check_light(&self, light: &Light) -> Result<(), SceneError> {
        light.validate()?;
        if light.profile.is_some()
            && !self.profile_of(light).ok_or(SceneError::Missing("profile"))?.suits(light.kind)
        {
            return Err(SceneError::UnsuitedProfile);
        }
        Ok(())
    }
}
