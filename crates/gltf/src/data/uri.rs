//! Where a URI leads: into itself, or to a file that the scene is allowed to read.

use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::error::{ErrorKind, Result, invalid};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

fn after_scheme<'a>(uri: &'a str, scheme: &str) -> Option<&'a str> {
    uri.split_at_checked(scheme.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(scheme))
        .map(|(_, rest)| rest)
}

pub fn is_data(uri: &str) -> bool {
    after_scheme(uri, "data:").is_some()
}

pub fn decode_data(uri: &str) -> Result<Vec<u8>> {
    let (header, body) = uri.split_once(',').ok_or_else(|| invalid("its data URI has no comma"))?;
    let body = std::borrow::Cow::from(percent_decode_str(body));
    if !header.to_ascii_lowercase().ends_with(";base64") {
        return Ok(body.into_owned());
    }
    BASE64.decode(body).map_err(|error| invalid(format_args!("its data URI is not base64: {error}")))
}

/// The file that `uri` names, which exists.
pub fn locate(uri: &str, folder: Option<&Path>, allow_outside: bool) -> Result<PathBuf> {
    let refuse = |kind: ErrorKind, why: &str| kind.because(format_args!("it needs {uri}, which {why}"));
    let local = after_scheme(uri, "file://").filter(|path| path.starts_with('/')).unwrap_or(uri);
    let name =
        percent_decode_str(local).decode_utf8().map_err(|_| refuse(ErrorKind::Invalid, "is not UTF-8"))?;
    // Exporters on Windows write their own separator.
    let name = name.replace('\\', "/");
    let scheme = name.split_once(":/").map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'));
    let has_drive = scheme.is_some_and(|scheme| scheme.len() == 1);
    if name.starts_with("//") || (scheme.is_some() && !has_drive) {
        return Err(refuse(
            ErrorKind::Unsupported,
            "is not a local file; nothing is fetched from the network",
        ));
    }
    let folder = folder.ok_or_else(|| refuse(ErrorKind::Io, "cannot be found without a folder"))?;
    let outside = || {
        refuse(ErrorKind::OutsideFile, "is outside the scene's folder; --allow-outside-files permits that")
    };
    if has_drive && !cfg!(windows) {
        return Err(refuse(ErrorKind::Io, "is on a Windows drive"));
    }
    if !allow_outside && (has_drive || climbs_out(Path::new(&name))) {
        return Err(outside());
    }
    let path = folder.join(&name);
    let real = path.canonicalize().map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => refuse(ErrorKind::Io, "is not there"),
        _ => refuse(ErrorKind::Io, &format!("cannot be read: {error}")),
    })?;
    // Joining makes an empty folder the current one.
    if !allow_outside && !real.starts_with(folder.join(".").canonicalize()?) {
        return Err(outside());
    }
    Ok(path)
}

/// Judged by the text alone, so that the answer tells nothing about what exists outside.
fn climbs_out(path: &Path) -> bool {
    let depth = path.components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_none()
}
