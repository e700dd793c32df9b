//! The files that `volume.js` holds.

use std::io;
use std::time::{Duration, SystemTime};

use tengen_storage::disk::{Facts, Volume};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./volume.js")]
extern "C" {
    fn modified(path: &str) -> Option<f64>;
    fn size(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = filesBelow)]
    fn files_below(folder: &str) -> Vec<String>;
    #[wasm_bindgen(catch)]
    fn read(path: &str, start: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
    fn write(path: &str, contents: &[u8]);
    fn rename(from: &str, to: &str);
    fn remove(path: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

pub(super) struct Scripted;

impl Volume for Scripted {
    fn facts(&self, path: &str) -> Option<Facts> {
        let (modified, size) = (time(modified(path)?), size(path));
        let bytes = size.unwrap_or(0.0) as u64;
        Some(Facts { is_file: size.is_some(), is_read_only: false, bytes, modified })
    }

    fn files_below(&self, folder: &str) -> Vec<String> {
        files_below(folder)
    }

    fn read(&self, path: &str, start: u64, buffer: &mut [u8]) -> io::Result<usize> {
        read(path, start as f64, buffer).map_err(|_| io::Error::other("the browser cannot read it"))
    }

    fn write(&self, path: &str, contents: &[u8]) {
        write(path, contents);
    }

    fn rename(&self, from: &str, to: &str) {
        rename(from, to);
    }

    fn remove(&self, path: &str) {
        remove(path);
    }

    fn now(&self) -> SystemTime {
        time(now())
    }
}

fn time(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}
