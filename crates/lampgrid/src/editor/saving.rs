//! Saves an editor's edits into its file.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lampgrid_gltf::Edit;

use super::state::{Property, Value};
use super::{Course, Editor, LightKey};
use crate::{Error, OutputFile};

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(Path::new("")).join(".")
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

#[derive(Debug)]
pub(super) struct SourceFile {
    pub path: PathBuf,
    /// The buffers and images that it names.
    needs: Vec<PathBuf>,
    /// When it was opened, or last written.
    stamp: Stamp,
    /// As it was opened. They are read at the first save, and every save starts from them.
    contents: Option<Vec<u8>>,
}

impl SourceFile {
    pub fn new(files: &[PathBuf]) -> Option<Self> {
        let (path, needs) = files.split_first()?;
        Some(Self { path: path.clone(), needs: needs.to_vec(), stamp: stamp(path), contents: None })
    }

    fn check(&self, target: &Path) -> Result<(), String> {
        let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_needed = self.contents.is_none() || (is_same(&self.path, target) && target.exists());
        if is_needed && stamp(&self.path) != self.stamp {
            Err(format!("{} has changed since it was opened", self.path.display()))
        } else if extension(target) != extension(&self.path) {
            Err(format!("its name must end in .{}, as the scene's does", extension(&self.path).display()))
        } else if self.needs.iter().any(|needed| is_same(needed, target)) {
            Err("the scene needs that file".to_owned())
        } else if !self.needs.is_empty() && !is_same(&folder_of(&self.path), &folder_of(target)) {
            Err("the scene needs other files, so it must stay in their folder".to_owned())
        } else {
            Ok(())
        }
    }
}

impl Editor {
    /// Writes the scene's file with all edits, whole or not at all, and gives a line for each edit that a file cannot hold.
    ///
    /// Only the edits differ: buffers, compressed data, unknown extensions and the rest of the JSON keep their bytes. It
    /// refuses if another program has changed the scene's file; [`carry_over`](Self::carry_over) the edits then.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let refusal = |cause: String| Error::Save { path: path.to_owned(), cause };
        let edits: Vec<Edit> = self
            .sorted_courses()
            .into_iter()
            .filter_map(|(property, course)| self.edit_of(property, course))
            .collect();
        let file = self.file.as_mut().ok_or_else(|| refusal("the scene came from no file".to_owned()))?;
        file.check(path).map_err(refusal)?;
        let contents = match &mut file.contents {
            Some(contents) => contents,
            unread => unread.insert(fs::read(&file.path).map_err(|error| refusal(error.to_string()))?),
        };
        let rewritten = lampgrid_gltf::rewrite(contents, &self.names, &edits, &folder_of(path))
            .map_err(|error| refusal(error.to_string()))?;
        OutputFile::new(path)?.write(|writer| writer.write_all(&rewritten.bytes))?;
        if is_same(&file.path, path) {
            file.stamp = stamp(path);
        }
        self.courses.values_mut().for_each(|course| course.saved = course.now.clone());
        Ok(rewritten.left_out.into_iter().chain(self.lost_lights(&edits)).collect())
    }

    /// Lights that neither the file nor an edit made, such as the sun of a dark scene, which a lit one does not get.
    fn lost_lights(&self, edits: &[Edit]) -> Vec<String> {
        let is_lit = edits.iter().any(|edit| matches!(edit, Edit::AddLight { .. } | Edit::Sky(_)));
        let is_lost =
            |key: LightKey| is_lit && !self.is_edited(key) && self.sheet.lamps[key.0].in_file.is_none();
        let line = |(_, name): (LightKey, &str)| {
            format!(
                "{name:?} is not saved: it is not from the file, and only a scene with no light is given a sun and a sky"
            )
        };
        self.lights().filter(|&(key, _)| is_lost(key)).map(line).collect()
    }

    fn is_edited(&self, key: LightKey) -> bool {
        self.courses.get(&Property::Light(key)).is_some_and(|course| course.now != course.original)
    }

    fn edit_of(&self, property: Property, Course { original, now, .. }: &Course) -> Option<Edit> {
        if now == original {
            return None;
        }
        Some(match (property, original, now.clone()) {
            (Property::Light(key), Value::Light(original), Value::Light(now)) => {
                let lamp = &self.sheet.lamps[key.0];
                match (lamp.in_file.zip(original.as_ref()), now) {
                    (Some((handle, (old_name, from))), Some((name, to))) => Edit::SetLight {
                        handle,
                        name: Some(name).filter(|name| name != old_name),
                        from: *from,
                        to,
                    },
                    (Some((handle, _)), None) => Edit::RemoveLight(handle),
                    (None, now) => {
                        now.map(|(name, light)| Edit::AddLight { name, light, copy_of: lamp.copy_of })?
                    }
                }
            }
            (Property::Place(handle), Value::Place(from), Value::Place(to)) => {
                Edit::MoveInstance(handle, to - *from)
            }
            (_, _, Value::Sky(sky)) => Edit::Sky(sky),
            (_, _, Value::Fog(fog)) => Edit::Fog(fog),
            (_, _, Value::Exposure(ev)) => Edit::Exposure(ev),
            (_, _, Value::ToneMap(tone_map)) => Edit::ToneMap(tone_map),
            (_, _, Value::Light(_) | Value::Place(_)) => return None,
        })
    }
}
