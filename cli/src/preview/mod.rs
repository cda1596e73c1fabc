//! The `preview` command: a model outlined from its raw normals, and from a bake.

mod face;
mod scene;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::RgbImage;

use crate::bake::Settings;
use crate::gltf::Document;
use crate::output::{self, say};
use crate::picture::{self, Layout, Panel, strip};
use face::{FaceArgs, read_map};
use scene::Scene;

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, .gltf or .vrm file; it is not changed
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
    /// The outline's width
    #[arg(long, value_name = "PIXELS", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=64))]
    width: u8,
    /// Turn the model to the right; 0 is its front and 180 its back
    #[arg(
        long,
        value_name = "DEGREES",
        default_value_t = 25,
        allow_negative_numbers = true
    )]
    turn: i16,
    #[command(flatten)]
    face: FaceArgs,
}

/// A picture, and the warnings about its model.
type Drawn = (RgbImage, Vec<String>);

pub fn run(args: Args) -> Result<()> {
    picture::check_path(&args.output)?;
    let input = args.input.display();
    let document = Document::open(&args.input)?;
    let layout = Layout {
        size: [900, 1000],
        turn: args.turn.into(),
        tilt: 15.0,
        line: args.width.into(),
        detail: None,
    };
    let (drawn, subject) = match &args.face.face_map {
        Some(map) => (
            draw_strip(document, &args, map),
            "over a full turn of the light",
        ),
        None => (
            draw(document, &args.settings, layout),
            "before and after a bake",
        ),
    };
    let (picture, warnings) = drawn.with_context(|| format!("cannot draw {input}"))?;
    warnings.iter().for_each(output::warn);
    picture::save(&picture, &args.output)?;
    say(format_args!(
        "Wrote {}: {input} {subject}.",
        args.output.display()
    ));
    Ok(())
}

fn draw_strip(mut document: Document, args: &Args, map: &Path) -> Result<Drawn> {
    ensure!(
        !output::same_file(map, &args.output),
        "{} is both the face map and the output",
        map.display()
    );
    let map = read_map(map)?;
    let mut scene = Scene::bake(&mut document, &args.settings)?;
    args.face.mark_face(&document, &mut scene, &map)?;
    let front = document.front().into();
    let strip = strip::on_model(&map, &scene.surfaces, &scene.after, front)?;
    Ok((strip, scene.warnings))
}

/// Bakes in memory and draws what `bake` would have written.
pub fn draw(mut document: Document, settings: &Settings, mut layout: Layout) -> Result<Drawn> {
    let scene = Scene::bake(&mut document, settings)?;
    layout.turn += f32::from(document.front());
    let panels = [
        Panel {
            title: "before",
            caption: "raw normals".into(),
            offsets: scene.before,
            added: false,
        },
        Panel {
            title: "after",
            caption: format!("baked with {}", settings.method_name()),
            offsets: scene.after,
            added: true,
        },
    ];
    let picture = picture::draw(&scene.surfaces, &panels, &layout)?;
    Ok((picture, scene.warnings))
}
