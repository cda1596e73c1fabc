//! The code of `inkhull-cli`. It is a library only so that fuzzers can call it: not a stable API.
#![doc(hidden)]

mod bake;
mod demo;
pub mod face_map;
mod gltf;
mod hull;
mod outline;
mod output;
mod picture;
mod preview;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use bake::Settings;
use gltf::{Document, Textures};

/// Smooth outline directions and face-shadow maps for toon shading.
#[derive(Parser)]
#[command(name = "inkhull-cli", version)]
enum Command {
    /// Draw a built-in character outlined from raw normals, averaged normals and a bake
    Demo(demo::Args),
    /// Bake outline directions into a model's vertex colours
    Bake(bake::Args),
    /// Add the outline to a model as plain geometry, which any glTF viewer shows
    Outline(outline::Args),
    /// Draw a model's outline before and after a bake
    Preview(preview::Args),
    /// Make a face-shadow threshold map from painted masks
    FaceMap(face_map::Args),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    // Windows shells leave `masks/*.png` for the program to expand.
    let result = match Command::parse_from(wild::args_os()) {
        Command::Demo(args) => demo::run(args),
        Command::Bake(args) => bake::run(args),
        Command::Outline(args) => outline::run(args),
        Command::Preview(args) => preview::run(args),
        Command::FaceMap(args) => face_map::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::progress(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// `bake --overwrite` from the bytes of a .glb or .gltf to those of a GLB. It reads no file.
pub fn bake_bytes(input: &[u8]) -> Result<Vec<u8>> {
    let mut document = Document::parse(input, None)?;
    let mut textures = Textures::default();
    bake::bake_model(&mut document, &Settings::default(), true, &mut textures)?;
    document.into_glb()
}

/// The same for `outline`.
pub fn outline_bytes(input: &[u8]) -> Result<Vec<u8>> {
    let mut document = Document::parse(input, None)?;
    outline::add_hull(&mut document, &Default::default(), &Settings::default())?;
    document.into_glb()
}

/// `preview` at a small size, with the picture dropped. It reads no file.
pub fn preview_bytes(input: &[u8]) -> Result<()> {
    let layout = picture::Layout {
        size: [64, 192],
        turn: 25.0,
        tilt: 15.0,
        line: 1.0,
        detail: None,
    };
    let document = Document::parse(input, None)?;
    preview::draw(document, &Settings::default(), layout).map(drop)
}
