//! `face-map`: a threshold map from a face's mesh or from painted masks, and masks from a map.

mod args;
mod export;
pub mod files;
pub(crate) mod model;
mod series;
pub mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use inkhull::face_map::{Layout, Map};

use crate::gltf::Document;
use crate::{output, picture};
pub use args::Args;
use model::Character;
use series::Reading;
use stored::Stored;

pub fn run(args: Args) -> Result<()> {
    for line in generate(&args, true)? {
        output::say(line);
    }
    Ok(())
}

/// Writes the files, and returns the lines that say so. Nothing is written until all are made.
pub fn generate(args: &Args, show_progress: bool) -> Result<Vec<String>> {
    let outputs = check_outputs(args)?;
    let (map, origin) = match &args.map {
        Some(path) => (read(path, args)?, String::new()),
        None => make(args, &outputs, show_progress)?,
    };
    let layout = map.placement().layout;
    ensure!(
        !args.alpha || layout == Layout::Mirrored,
        "this map has the left in red and the right in green, so --alpha cannot apply"
    );

    let (mut written, mut lines) = (Vec::new(), Vec::new());
    let stored = Stored::of(&map, args.format(layout), args.curve())?;
    let stored = picture::FaceMap {
        stored,
        face_mask: None,
    };
    let strip = args
        .strip
        .as_ref()
        .map(|_| picture::strip::on_texture(&stored))
        .transpose()?;
    if let Some(path) = &args.output {
        let [width, height] = map.size();
        lines.push(format!(
            "Wrote {}: {width} x {height}, {origin}.",
            path.display()
        ));
        written.push((path.clone(), stored.stored.into_png()?));
        let face_mask = map.face_mask().filter(|_| layout != Layout::LilToon);
        let mask_path = stored::face_mask_path(path);
        if let Some(texels) = face_mask {
            check_face_mask(&mask_path, args)?;
            lines.push(format!(
                "Wrote {}: white on the face, black on the body.",
                mask_path.display()
            ));
            written.push((
                mask_path.clone(),
                stored::face_mask_png(texels, map.size())?,
            ));
        }
        lines.extend(advice(&map, face_mask.map(|_| &*mask_path), args));
    }
    if let Some(folder) = &args.export_masks {
        let masks = export::masks(&map, folder)?;
        for (path, _) in &masks {
            let is_taken = outputs.iter().any(|output| output::same_file(output, path));
            ensure!(!is_taken, "{} is both a mask and an output", path.display());
        }
        for (path, _) in &masks {
            let folder = output::folder_of(path);
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        lines.push(format!(
            "Wrote {} masks to {}: 1.png has the light in front, and 9.png behind.",
            masks.len(),
            folder.display()
        ));
        // First, so that a folder that cannot be written leaves the old map alone.
        written.splice(..0, masks);
    }
    for (path, bytes) in &written {
        output::write_atomically(path, bytes)?;
    }
    if let Some((path, strip)) = args.strip.as_ref().zip(strip) {
        picture::save(&strip, path)?;
        lines.push(format!("Wrote {}.", path.display()));
    }
    Ok(lines)
}

/// The pictures that the run may write, refused now if that would fail later.
fn check_outputs(args: &Args) -> Result<Vec<PathBuf>> {
    let mut outputs: Vec<PathBuf> = args.output.iter().chain(&args.strip).cloned().collect();
    outputs
        .iter()
        .try_for_each(|path| picture::check_path(path))?;
    if let [map, strip] = &outputs[..] {
        let is_same = output::same_file(map, strip);
        ensure!(
            !is_same,
            "the map and the strip cannot both be {}",
            map.display()
        );
    }
    ensure!(
        !(args.linear_angle && args.is_for_lil_toon()),
        "lilToon has a curve of its own, so --linear-angle cannot apply"
    );
    if args.model.is_some() {
        outputs.extend(args.output.as_deref().map(stored::face_mask_path));
    }
    Ok(outputs)
}

/// The user did not name this file, so it may replace only what Inkhull wrote.
fn check_face_mask(path: &Path, args: &Args) -> Result<()> {
    let is_strip = args
        .strip
        .as_ref()
        .is_some_and(|strip| output::same_file(strip, path));
    ensure!(
        !is_strip && (!path.exists() || stored::is_unpainted(path)),
        "the face mask would replace {}; move that file, or give the map another name",
        path.display()
    );
    picture::check_path(path)
}

fn read(path: &Path, args: &Args) -> Result<Map> {
    let mut map = Stored::read(path, args.placement())?;
    if !files::is_labelled(path) {
        map.curve = args.curve();
    }
    Ok(Map::read(
        &map.texels,
        map.size,
        map.format,
        map.curve,
        map.placement,
    )?)
}

/// The map, and words that say what it is from.
fn make(args: &Args, outputs: &[PathBuf], show_progress: bool) -> Result<(Map, String)> {
    let reading = Reading {
        angles: args.angles.as_ref().map(|angles| angles.0.as_slice()),
        transparency: args.transparency(),
        outputs,
        show_progress,
    };
    if reading
        .angles
        .is_some_and(|angles| angles.iter().all(|&angle| angle < 4.0))
    {
        output::warn(
            "every angle is under 4 degrees; --angles takes degrees, not radians or fractions",
        );
    }
    let from_model = |path: &PathBuf, size: Option<[usize; 2]>| {
        let document = Document::open(path)?;
        let made = Character::read(&document, &args.face, args.front).and_then(|character| {
            let origin = format!("from the material {:?}", character.face_name());
            Ok((character.map(&args.options(size))?, origin))
        });
        made.with_context(|| format!("cannot make a face map for {}", path.display()))
    };
    if let (Some(path), true) = (&args.model, args.masks.is_empty()) {
        return from_model(path, None);
    }
    let (left, right) = reading.both_sides(&args.masks)?;
    let right = right.as_ref().map(|right| &right.builder);
    let map = match &args.model {
        Some(path) => from_model(path, Some(left.size))?
            .0
            .repainted(&left.builder, right)?,
        None => Map::from_masks(&left.builder, right, args.placement())?,
    };
    Ok((map, left.origin))
}

/// What the user has to set by hand.
fn advice(map: &Map, face_mask: Option<&Path>, args: &Args) -> Vec<String> {
    let placement = map.placement();
    let wrap = if placement.repeats { "Repeat" } else { "Clamp" };
    let mut lines = vec![format!(
        "In Unity, import the map with sRGB off, no compression, the wrap mode {wrap} and, for 16-bit grey, the format R 16 bit."
    )];
    let mut settings =
        Vec::from_iter(face_mask.map(|path| format!("Face Mask to {}", path.display())));
    match placement.layout {
        Layout::LilToon => lines.push(
            "In lilToon's Shadow section, set Mask Type to SDF, its texture to the map, Blend Y Direction to its lowest and Border to 0.5.".into(),
        ),
        Layout::TwoSided => {
            let center = placement.mirror_center;
            // Masks alone say nothing of the midline.
            if args.model.is_some() {
                lines.insert(0, format!("The face's midline is at U = {center}, but not all of it mirrors there, so the map holds both sides."));
            }
            settings.push("Map Layout to Two Sided".into());
        }
        _ if placement.mirror_center == 0.5 => {}
        _ => settings.push(format!("Mirror Center U to {}", placement.mirror_center)),
    }
    if !settings.is_empty() {
        lines.push(format!(
            "On the Inkhull/Face material, set {}.",
            settings.join(", and ")
        ));
    }
    lines
}
