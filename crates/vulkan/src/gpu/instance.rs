//! The loader, and an instance that was made here.

use std::ffi::{CStr, c_char, c_void};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ash::{ext, khr, vk};
use lampgrid_frame::RenderError;

use super::{Result, failure, is_listed, no_device};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// The loader, and then MoltenVK itself, which can do without one.
const MACOS_LIBRARIES: [&str; 2] = ["libvulkan.1.dylib", "libMoltenVK.dylib"];
/// Where the system looks by itself, and then the folders of Vulkan's SDK, Homebrew and MacPorts.
const MACOS_FOLDERS: [&str; 4] = ["", "/usr/local/lib", "/opt/homebrew/lib", "/opt/local/lib"];

type Messages = Mutex<Vec<String>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Validation {
    Off,
    On,
}

impl Validation {
    pub fn from_environment() -> Self {
        let is_asked = std::env::var_os("LAMPGRID_VALIDATE").is_some_and(|value| value == "1");
        if is_asked { Self::On } else { Self::Off }
    }
}

pub(super) struct Instance {
    pub raw: ash::Instance,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// Boxed, since the layer keeps its address.
    messages: Box<Messages>,
    #[allow(dead_code, reason = "it keeps the loader loaded, and only some platforms and features read it")]
    pub library: ash::Entry,
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: everything made from the instance has held it alive, so none of that is left.
        unsafe {
            if let Some((utils, messenger)) = &self.messenger {
                utils.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn keep_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that it was given, which outlives the messenger.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    messages
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(text.unwrap_or_default().to_string_lossy().into());
    vk::FALSE
}

/// What is tried on macOS after the usual name. `sdk` is the value of `VULKAN_SDK`.
fn macos_paths(sdk: Option<&Path>) -> Vec<PathBuf> {
    let folders = sdk.map(|sdk| sdk.join("lib")).into_iter().chain(MACOS_FOLDERS.map(PathBuf::from));
    let in_each = |name: &'static str| folders.clone().map(move |folder| folder.join(name));
    MACOS_LIBRARIES.into_iter().flat_map(in_each).collect()
}

fn load_library() -> Result<ash::Entry> {
    let sdk = std::env::var_os("VULKAN_SDK").map(PathBuf::from);
    let other_paths = if cfg!(target_os = "macos") { macos_paths(sdk.as_deref()) } else { Vec::new() };
    // SAFETY: loading the system's Vulkan library runs its initialisers, as every Vulkan program does.
    let library = unsafe {
        ash::Entry::load()
            .ok()
            .or_else(|| other_paths.iter().find_map(|path| ash::Entry::load_from(path).ok()))
    };
    library.ok_or_else(|| no_device("the Vulkan loader is not installed"))
}

impl Instance {
    /// `for_window` are the extensions that a surface needs.
    pub fn new(validation: Validation, for_window: &[*const c_char]) -> Result<Self> {
        let library = load_library()?;
        let application =
            vk::ApplicationInfo::default().engine_name(c"lampgrid").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut extensions = for_window.to_vec();
        // SAFETY: the library is loaded.
        let listed = unsafe { library.enumerate_instance_extension_properties(None) }.unwrap_or_default();
        // The loader otherwise hides drivers that lie over another API, as MoltenVK does.
        if is_listed(&listed, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            info.flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }
        let layers = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        if validation == Validation::On {
            extensions.extend([ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()]);
            info = info.enabled_layer_names(&layers).push_next(&mut features);
        }
        let info = info.enabled_extension_names(&extensions);
        // SAFETY: `info` points only at the locals above.
        let raw = unsafe { library.create_instance(&info, None) }.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => {
                RenderError::Validation("the layer is not installed".into())
            }
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => no_device("no driver is installed"),
            other => no_device(other),
        })?;
        let mut instance = Self { raw, messenger: None, messages: Box::default(), library };
        if validation == Validation::On {
            instance.listen()?;
        }
        Ok(instance)
    }

    /// The instance must have the extension for debugging.
    fn listen(&mut self) -> Result<()> {
        type Severity = vk::DebugUtilsMessageSeverityFlagsEXT;
        type Topic = vk::DebugUtilsMessageTypeFlagsEXT;
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Topic::VALIDATION | Topic::PERFORMANCE)
            .pfn_user_callback(Some(keep_message))
            .user_data(std::ptr::from_ref::<Messages>(&self.messages).cast_mut().cast());
        let utils = ext::debug_utils::Instance::new(&self.library, &self.raw);
        // SAFETY: the extension is enabled, and `messages` is dropped after the messenger.
        let messenger = unsafe { utils.create_debug_utils_messenger(&info, None) }.map_err(failure)?;
        self.messenger = Some((utils, messenger));
        Ok(())
    }

    /// Fails with whatever the validation layer has said since the last call.
    pub fn check_validation(&self) -> Result<()> {
        let messages = std::mem::take(&mut *self.messages.lock().unwrap_or_else(PoisonError::into_inner));
        messages.into_iter().next().map_or(Ok(()), |first| Err(RenderError::Validation(first)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_macos_every_loader_is_tried_before_moltenvk_alone() {
        let paths = macos_paths(Some(Path::new("/sdk")));
        let place = |path: &str| paths.iter().position(|it| it == Path::new(path)).unwrap();
        assert_eq!(place("/sdk/lib/libvulkan.1.dylib"), 0);
        assert!(place("/opt/homebrew/lib/libvulkan.1.dylib") < place("/sdk/lib/libMoltenVK.dylib"));
    }
}
