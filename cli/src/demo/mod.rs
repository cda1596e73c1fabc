//! The `demo` command: one generated character under raw normals, averaged normals and a bake.

mod head;
mod shape;
mod witch;

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec3;
use inkhull::{Geometry, Mesh, Method};

use crate::bake::Baked;
use crate::hull::decode_offsets;
use crate::output::say;
use crate::picture::{self, Layout, Panel, Surface};
use witch::Part;

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png", default_value = "demo.png")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    picture::check_path(&args.output)?;
    let parts = witch::parts();
    let (surfaces, even) = bake(&parts, Method::Even, Geometry::Add)?;
    let (_, mut sum) = bake(&parts, Method::Sum, Geometry::Remove)?;
    // All the panels draw the same surfaces, and only the last opens their rims.
    for (offsets, surface) in sum.iter_mut().zip(&surfaces) {
        offsets.resize(surface.positions.len(), Vec3::ZERO);
    }
    let raw = surfaces
        .iter()
        .map(|surface| surface.normals.clone())
        .collect();
    let panels = [
        ("raw normals", "torn at every hard edge", raw, false),
        ("averaged normals", "no line on hems and hair", sum, false),
        ("Inkhull", "closed and even", even, true),
    ];
    let panels = panels.map(|(title, caption, offsets, added)| Panel {
        title,
        caption: caption.into(),
        offsets,
        added,
    });
    let layout = Layout {
        size: [700, 1000],
        turn: 12.0,
        tilt: 6.0,
        line: 4.0,
        detail: Some(witch::DETAIL),
    };
    picture::save(&picture::draw(&surfaces, &panels, &layout)?, &args.output)?;
    say(format_args!(
        "Wrote {}: raw normals, averaged normals and Inkhull's default bake, from left to right.",
        args.output.display()
    ));
    Ok(())
}

/// Bakes the parts together to colours, as `bake` does, and decodes those to offsets.
fn bake(
    parts: &[Part],
    method: Method,
    geometry: Geometry,
) -> Result<(Vec<Surface>, Vec<Vec<Vec3>>)> {
    let floats = |values: &[Vec3]| Vec::from_iter(values.iter().map(Vec3::to_array));
    let arrays = |part: &Part| [&part.shape.positions, &part.shape.normals].map(|it| floats(it));
    let (arrays, mut model) = (Vec::from_iter(parts.iter().map(arrays)), Vec::new());
    for (part, [positions, normals]) in parts.iter().zip(&arrays) {
        let mut mesh = Mesh::new(&positions[..]);
        mesh.normals = Some(normals[..].into());
        mesh.indices = part.shape.triangles.as_flattened().into();
        let mut input = inkhull::Part::new(mesh);
        input.options.method = method;
        input.geometry = geometry;
        input.lineless = if part.has_line { &[] } else { &[0] };
        model.push(input);
    }
    let (mut surfaces, mut offsets) = (Vec::new(), Vec::new());
    for (part, result) in parts.iter().zip(inkhull::bake_model(&model)?) {
        let baked = Baked::of(&result)?;
        offsets.push(decode_offsets(
            baked.colors[..].into(),
            &baked.normals,
            &baked.tangents,
        )?);
        let copied = |values: &[Vec3]| {
            result
                .sources()
                .iter()
                .map(|&i| values[i as usize])
                .collect()
        };
        surfaces.push(Surface {
            positions: copied(&part.shape.positions),
            normals: copied(&part.shape.normals),
            widths: vec![f32::from(u8::from(part.has_line)); result.sources().len()],
            triangles: result.indices(0).as_chunks().0.to_vec(),
            paint: part.paint.clone(),
            ..Surface::default()
        });
    }
    Ok((surfaces, offsets))
}
