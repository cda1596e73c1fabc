//! The `bake` command: outline directions into `COLOR_0` of a glTF file.

mod flatten;
mod layout;
mod model;
mod morph;
mod plan;
mod source;
mod store;
mod summary;
mod vertices;
mod winding;

use anyhow::{Context, Result};
use inkhull::{Geometry, Mesh, Method, Part, Weld};

use crate::gltf::{Files, Textures};
pub use model::bake_model;
pub use vertices::Baked;
pub use winding::is_shell;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    settings: Settings,
    /// Replace painted vertex colours; their alpha is kept as the width mask
    #[arg(long)]
    overwrite: bool,
}

/// The flags that every command that bakes has.
#[derive(clap::Args, Default)]
pub struct Settings {
    /// How the vertices at one position get their shared direction
    #[arg(long, value_enum, default_value_t)]
    method: MethodName,
    /// Join vertices this close, in mesh units; 0 joins equal ones only [default: follows the mesh's size]
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true)]
    weld: Option<f32>,
    /// Add no rims or stitches, and remove those of an earlier bake
    #[arg(long)]
    keep_geometry: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum MethodName {
    /// A line as wide at corners as along faces
    #[default]
    Even,
    /// Face normals weighted by corner angle
    Angle,
    /// The normalised sum of the vertex normals
    Sum,
}

fn distance(text: &str) -> Result<f32> {
    let distance = text
        .parse()
        .ok()
        .filter(|d: &f32| d.is_finite() && *d >= 0.0);
    distance.context("expected 0 or a positive number, such as 0.001")
}

impl Settings {
    fn method(&self) -> (Method, &'static str) {
        match self.method {
            MethodName::Even => (Method::Even, "even"),
            MethodName::Angle => (Method::Angle, "angle"),
            MethodName::Sum => (Method::Sum, "sum"),
        }
    }

    pub fn method_name(&self) -> &'static str {
        self.method().1
    }

    fn part<'a>(&self, mesh: Mesh<'a>) -> Part<'a> {
        let mut part = Part::new(mesh);
        part.options.method = self.method().0;
        part.options.weld = match self.weld {
            None => Weld::Auto,
            Some(0.0) => Weld::Exact,
            Some(distance) => Weld::Distance(distance),
        };
        part.geometry = if self.keep_geometry {
            Geometry::Remove
        } else {
            Geometry::Add
        };
        part
    }
}

const ADVICE: &str = "\
Standard glTF materials multiply by COLOR_0, so ordinary viewers show the model tinted.
Some Unity importers (UniVRM) recompute the tangents that the bake depends on: with those,
bake in Unity after import instead.";

pub fn run(args: Args) -> Result<()> {
    let (input, output) = (args.files.input.display(), args.files.output.display());
    let (method, mut textures) = (args.settings.method_name(), Textures::default());
    args.files.convert(|document| {
        let summary = bake_model(document, &args.settings, args.overwrite, &mut textures)
            .with_context(|| format!("cannot bake {input}"))?;
        let done = format!("Baked {input} to {output} with `{method}`, into COLOR_0.");
        let warnings = summary.all_warnings().chain(textures.warning()).collect();
        Ok((format!("{done}\n{summary}\n{ADVICE}"), warnings))
    })
}
