//! A document's bytes. They are read by range when asked for, so that what is not used costs nothing.

mod accessor;
mod image;
#[cfg(feature = "ktx2")]
mod ktx2;
#[cfg(feature = "meshopt")]
mod meshopt;
mod uri;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

pub use self::accessor::Rows;
pub use self::image::{Encoding, ImageHeader, texels_with_mipmaps};
pub use self::uri::is_data as is_data_uri;
use crate::error::{ErrorKind, Result, Within, invalid};
use crate::json::{Document, Index, Size};
use crate::limits::Budget;
use crate::options::Options;
use crate::warnings::Warnings;

/// Where a buffer's or an image's bytes are.
#[derive(Clone)]
pub enum Store<'a> {
    Bytes(Cow<'a, [u8]>),
    File { path: PathBuf, range: Range<u64> },
}

impl Store<'_> {
    fn length(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File { range, .. } => range.end - range.start,
        }
    }
}

/// The one file that is open: a scene may have more buffers than a process may have files.
struct OpenFile {
    path: PathBuf,
    reader: BufReader<File>,
    position: u64,
}

pub struct Data<'a> {
    pub document: &'a Document,
    pub budget: Budget,
    pub warnings: Warnings,
    /// The material variant that is loaded.
    pub variant: Option<Index>,
    chunk: Option<Store<'a>>,
    folder: Option<&'a Path>,
    allow_outside: bool,
    buffers: Vec<OnceLock<Result<Store<'a>>>>,
    #[cfg(feature = "meshopt")]
    unpacked_views: Vec<OnceLock<Result<Vec<u8>>>>,
    open: Mutex<Option<OpenFile>>,
}

/// Refuses folders, and also pipes and devices, which may never end.
pub fn file_length(path: &Path) -> Result<u64> {
    match std::fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(metadata.len()),
        Ok(metadata) if metadata.is_dir() => Err(ErrorKind::Io.because("it is a folder")),
        Ok(_) => Err(ErrorKind::Io.because("it is not a regular file")),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            Err(ErrorKind::Io.because("there is no such file"))
        }
        Err(error) => Err(error.into()),
    }
}

fn find_variant(document: &Document, name: &str) -> Result<Index> {
    let names = document.variant_names();
    match names.iter().position(|known| known == name) {
        Some(index) => Ok(Index(index as u32)),
        None => {
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            Err(ErrorKind::Request.because(format_args!("there is no variant {name}; the file has {known}")))
        }
    }
}

impl<'a> Data<'a> {
    /// `chunk` is the binary chunk of a `.glb` file.
    pub fn new(
        document: &'a Document,
        chunk: Option<Store<'a>>,
        folder: Option<&'a Path>,
        options: &Options,
    ) -> Result<Self> {
        Ok(Self {
            document,
            budget: Budget::new(options.memory_limit),
            warnings: Warnings::default(),
            variant: options.variant.as_deref().map(|name| find_variant(document, name)).transpose()?,
            chunk,
            folder,
            allow_outside: options.allow_outside_files,
            buffers: vec![OnceLock::new(); document.buffers.len()],
            #[cfg(feature = "meshopt")]
            unpacked_views: vec![OnceLock::new(); document.buffer_views.len()],
            open: Mutex::new(None),
        })
    }

    /// The files that the document names and may read, whether or not they were needed.
    pub fn files(&self) -> Vec<PathBuf> {
        let buffers = self.document.buffers.iter().map(|buffer| &buffer.uri);
        let uris = buffers.chain(self.document.images.iter().map(|image| &image.uri)).flatten();
        let skies: Vec<String> = self.document.scenes.iter().filter_map(crate::json::sky::uri_in).collect();
        let paths = uris
            .chain(self.document.ies_files().iter().flat_map(|file| &file.uri))
            .chain(&skies)
            .filter(|uri| !uri::is_data(uri))
            .map(|uri| uri::locate(uri, self.folder, self.allow_outside));
        paths.flatten().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The whole of what a URI names, unless that has over `most` bytes.
    pub fn bytes_at(&self, uri: &str, most: u64) -> Result<Vec<u8>> {
        let store = self.find(uri)?;
        crate::limits::at_most(store.length(), most, "bytes")?;
        Ok(self.read(&store, 0..store.length())?.into_owned())
    }

    /// The whole of a buffer view.
    pub fn view(&self, index: Index) -> Result<Cow<'_, [u8]>> {
        self.view_range(index, 0..self.document.buffer_views.at(index)?.byte_length.0)
    }

    /// `range` lies within the view's declared length.
    fn view_range(&self, index: Index, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let view = self.document.buffer_views.at(index)?;
        #[cfg(feature = "meshopt")]
        if let Some(packed) = &view.extensions.meshopt {
            let unpack = || meshopt::unpack(self, packed, view.byte_length.0).within("buffer view", index);
            let bytes =
                self.unpacked_views[index.get()].get_or_init(unpack).as_ref().map_err(Clone::clone)?;
            return Ok(bytes[range.start as usize..range.end as usize].into());
        }
        self.buffer_range(view.buffer, view.byte_offset, view.byte_length, range).within("buffer view", index)
    }

    /// A range within the `length` bytes at `offset`.
    fn buffer_range(
        &self,
        index: Index,
        offset: Size,
        length: Size,
        range: Range<u64>,
    ) -> Result<Cow<'_, [u8]>> {
        let end = offset.0 + length.0;
        let declared = self.document.buffers.at(index)?.byte_length.0;
        if end > declared {
            return Err(invalid(format_args!(
                "it ends at byte {end} of buffer {index}, which has {declared}"
            )));
        }
        let store = self.buffers[index.get()].get_or_init(|| self.find_buffer(index));
        let store = store.as_ref().map_err(Clone::clone).within("buffer", index)?;
        self.read(store, offset.0 + range.start..offset.0 + range.end).within("buffer", index)
    }

    fn find_buffer(&self, index: Index) -> Result<Store<'a>> {
        let buffer = self.document.buffers.at(index)?;
        let store = match (&buffer.uri, &self.chunk) {
            (Some(uri), _) => self.find(uri)?,
            (None, Some(chunk)) if index.0 == 0 => chunk.clone(),
            (None, _) => return Err(invalid("it has no URI, and is not the binary chunk of a .glb file")),
        };
        let found = store.length();
        let declared = buffer.byte_length.0;
        if found < declared {
            let name = buffer.uri.as_deref().filter(|uri| !uri::is_data(uri)).unwrap_or("it");
            return Err(invalid(format_args!("{name} is cut off: it has {found} of its {declared} bytes")));
        }
        Ok(store)
    }

    fn find(&self, uri: &str) -> Result<Store<'a>> {
        if uri::is_data(uri) {
            return Ok(Store::Bytes(uri::decode_data(uri)?.into()));
        }
        let path = uri::locate(uri, self.folder, self.allow_outside)?;
        Ok(Store::File { range: 0..file_length(&path).within("file", uri)?, path })
    }

    fn read<'s>(&self, store: &'s Store, wanted: Range<u64>) -> Result<Cow<'s, [u8]>> {
        let (path, start) = match store {
            Store::Bytes(bytes) => return Ok(bytes[wanted.start as usize..wanted.end as usize].into()),
            Store::File { path, range } => (path, range.start + wanted.start),
        };
        self.budget.admit_passing(wanted.end - wanted.start)?;
        let mut bytes = vec![0; (wanted.end - wanted.start) as usize];
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = match open.take().filter(|file| file.path.as_os_str() == path.as_os_str()) {
            Some(file) => file,
            None => OpenFile { path: path.clone(), reader: BufReader::new(File::open(path)?), position: 0 },
        };
        // A relative seek keeps what is buffered, so that small neighbours share one system call.
        file.reader.seek_relative(start as i64 - file.position as i64)?;
        file.reader.read_exact(&mut bytes)?;
        file.position = start + bytes.len() as u64;
        *open = Some(file);
        Ok(bytes.into())
    }
}
