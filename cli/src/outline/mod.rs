//! The `outline` command: the hull as plain geometry, which any glTF viewer draws.
//!
//! The hull's primitives join the mesh that they outline. So they follow its node, skin, morph
//! weights and VRM expressions with nothing more to set up.

mod cover;
mod earlier;
mod ink;
mod scale;
mod shell;
mod thin;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::bake::{Settings, bake_model, is_shell};
use crate::gltf::{Document, Files, Placement, Pose, Primitive, Textures, json, limits};
use crate::output::grouped;
use cover::Covers;
use ink::Inks;
use shell::Shell;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args, Default)]
pub struct Line {
    /// The line's width in the model's units, which are usually metres [default: follows the model's size]
    #[arg(long, value_name = "W", value_parser = width, allow_negative_numbers = true)]
    width: Option<f32>,
    /// The line's colour, as in an image editor
    #[arg(long, alias = "colour", value_name = "RRGGBB", value_parser = color, default_value = "000000")]
    color: [u8; 3],
}

fn width(text: &str) -> Result<f32> {
    let width = text
        .parse()
        .ok()
        .filter(|w: &f32| w.is_normal() && *w > 0.0);
    width.context("expected a positive number, such as 0.003")
}

fn color(text: &str) -> Result<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    ensure!(is_hex, "expected six hexadecimal digits, such as 402030");
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok(rgb)
}

#[derive(Default)]
pub struct Report {
    width: f32,
    vertices: usize,
    triangles: usize,
    /// Primitives whose material has no line.
    lineless: usize,
    replaced: bool,
    warnings: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let (input, output) = (args.files.input.display(), args.files.output.display());
    args.files.convert(|document| {
        let report = add_hull(document, &args.line, &args.settings)
            .with_context(|| format!("cannot outline {input}"))?;
        let how = match report.replaced {
            true => "in place of the earlier hull",
            false => "added",
        };
        let [vertices, triangles] = [report.vertices, report.triangles].map(grouped);
        let mut text = format!(
            "Outlined {input} to {output}, with a line {} units wide (--width).\n  \
             {how}: {vertices} vertices, {triangles} triangles",
            report.width
        );
        if report.lineless > 0 {
            text += "\n  primitives left without a line, as their material has none: ";
            text += &grouped(report.lineless);
        }
        Ok((text, report.warnings))
    })
}

/// Adds the hull, in place of any earlier one. The model's own primitives stay as they are.
pub fn add_hull(document: &mut Document, line: &Line, settings: &Settings) -> Result<Report> {
    let replaced = earlier::remove(document)?;
    let mut meshes = json::list(&document.json, "meshes").to_vec();
    let mut textures = Textures::default();
    let summary = bake_model(document, settings, true, &mut textures)?;
    let placements = Pose::new(document)?.placements(document)?;
    // An alpha of 0 on the whole model is an exporter's, and no mask.
    let masked = !summary.is_masked_out();
    let mut builder = Builder {
        inks: Inks::new(line.color),
        textures,
        masked,
        covers: Covers::default(),
        built: HashMap::new(),
        report: Report {
            width: line
                .width
                .map_or_else(|| scale::default_width(document, &placements), Ok)?,
            replaced,
            warnings: if masked {
                summary.all_warnings().collect()
            } else {
                summary.warnings
            },
            ..Report::default()
        },
    };

    let groups = (0..placements.len()).map(|mesh| builder.groups(document, mesh));
    let mut groups = groups.collect::<Result<Vec<_>>>()?;
    place(&mut groups, &placements);
    builder.covers = builder.covers(document, groups.iter().flatten())?;
    for (mesh, (groups, placements)) in groups.iter().zip(&placements).enumerate() {
        let own = meshes[mesh].clone();
        for (number, scale) in scale::group(placements).into_iter().enumerate() {
            let mut item = own.clone();
            for group in groups {
                let hull = builder.primitive(document, group, &scale);
                if let Some(mut hull) = hull.with_context(|| document.mesh_label(mesh))? {
                    if number > 0 {
                        hull["extras"][earlier::COPY_OF] = mesh.into();
                    }
                    json::push(&mut item, "primitives", hull);
                }
            }
            // A line has one width in the scene, so a mesh at another scale needs another hull.
            if number == 0 {
                meshes[mesh] = item;
            } else if item != own {
                for node in scale.nodes {
                    document.json["nodes"][node]["mesh"] = meshes.len().into();
                }
                meshes.push(item);
            }
        }
    }
    ensure!(
        builder.report.triangles > 0,
        "nothing in it has a line: its materials are blended, have MToon's line off, or are masked"
    );
    document.json["meshes"] = meshes.into();
    builder.inks.finish(document);
    builder.report.warnings.extend(builder.textures.warning());
    Ok(builder.report)
}

struct Builder {
    inks: Inks,
    textures: Textures,
    /// Whether vertex alpha scales the width.
    masked: bool,
    covers: Covers,
    /// The hulls so far, so that meshes which repeat one another share theirs.
    built: HashMap<String, Option<Value>>,
    report: Report,
}

/// The primitives of a mesh that one primitive can outline, and what their hull depends on.
struct Group {
    key: String,
    primitives: Vec<Primitive>,
    /// From the mesh to the model, if the hull is in one place only and so can fit its surroundings.
    matrix: Option<Mat4>,
}

fn place(groups: &mut [Vec<Group>], placements: &[Vec<Placement>]) {
    let mut uses = HashMap::new();
    for (groups, placements) in groups.iter().zip(placements) {
        for group in groups {
            *uses.entry(group.key.clone()).or_insert(0) += placements.len();
        }
    }
    for (groups, placements) in groups.iter_mut().zip(placements) {
        for group in groups.iter_mut().filter(|group| uses[&group.key] == 1) {
            let shown = placements.first().filter(|placement| placement.shown_once);
            group.matrix = shown.map(|placement| placement.matrix);
        }
    }
}

impl Builder {
    /// For each vertex of a primitive, in the model's units.
    fn widths(&mut self, document: &Document, primitive: &Primitive) -> Result<Vec<f32>> {
        let material = document.material(primitive)?;
        let mut widths =
            crate::hull::material_widths(document, primitive, &material, &mut self.textures)?;
        let colors = primitive.read::<4>(document, "COLOR_0")?;
        for (width, color) in widths.iter_mut().zip(colors) {
            *width *= self.report.width * if self.masked { color[3] } else { 1.0 };
        }
        Ok(widths)
    }

    /// Only what is solid and has a line of its own may take away the line of what is under it.
    fn covers<'a>(
        &mut self,
        document: &Document,
        groups: impl Iterator<Item = &'a Group>,
    ) -> Result<Covers> {
        let mut found = Vec::new();
        for (group, matrix) in groups.filter_map(|group| Some((group, group.matrix?))) {
            let first = &group.primitives[0];
            let (material, mut widths) = (document.material(first)?, self.widths(document, first)?);
            if let Some((cutoff, map)) = material.cutoff.zip(material.base.as_ref())
                && let Some(texture) = self.textures.get(document, map)
            {
                for (width, uv) in widths.iter_mut().zip(map.uvs(document, first)?) {
                    *width *= f32::from(material.color.w * texture.at(uv).w >= cutoff);
                }
            }
            let positions = first.read::<3>(document, "POSITION")?;
            let point = |i: u32| matrix.transform_point3(Vec3::from(positions[i as usize]));
            let order = match matrix.as_dmat4().determinant() < 0.0 {
                true => [0, 2, 1],
                false => [0, 1, 2],
            };
            for primitive in &group.primitives {
                let mut triangles = primitive.triangles(document)?;
                triangles.retain(|triangle| triangle.iter().all(|&i| widths[i as usize] > 0.0));
                found.extend(triangles.iter().map(|it| order.map(|at| point(it[at]))));
            }
        }
        Ok(Covers::new(found))
    }

    fn groups(&mut self, document: &Document, mesh: usize) -> Result<Vec<Group>> {
        let (mut groups, mut seen) = (Vec::new(), HashMap::new());
        for primitive in document.primitives(mesh)? {
            let material = document.material(&primitive)?;
            let is_a_line = material.is_ink() && {
                let positions = primitive.read(document, "POSITION")?;
                is_shell(&positions, &primitive.triangles(document)?)
            };
            if !material.has_line || is_a_line {
                self.report.lineless += 1;
                continue;
            }
            let item = primitive.json(document);
            let key = format!(
                "{} {}",
                json!([item["attributes"], item["targets"]]),
                material.line_key()
            );
            let number = *seen.entry(key.clone()).or_insert(groups.len());
            if number == groups.len() {
                groups.push(Group {
                    key,
                    primitives: Vec::new(),
                    matrix: None,
                });
            }
            groups[number].key += &json!([item["indices"], item["mode"]]).to_string();
            groups[number].primitives.push(primitive);
        }
        Ok(groups)
    }

    /// `None` where the width mask leaves nothing.
    fn primitive(
        &mut self,
        document: &mut Document,
        group: &Group,
        scale: &scale::Scale,
    ) -> Result<Option<Value>> {
        let key = format!("{} {:?}", group.key, scale.steps);
        if let Some(built) = self.built.get(&key) {
            return Ok(built.clone());
        }
        let first = &group.primitives[0];
        let material = document.material(first)?;
        let widths = self.widths(document, first)?;
        let covers = group.matrix.map(|matrix| (&self.covers, matrix));
        let mut item = None;
        if let Some(shell) = Shell::new(document, &group.primitives, widths, scale.linear, covers)?
        {
            self.report.vertices += shell.vertex_count();
            self.report.triangles += shell.triangle_count();
            limits::check_geometry(self.report.vertices, self.report.triangles)
                .context("with its hull")?;
            let (ink, uvs) = self
                .inks
                .material(document, first, &material, &mut self.textures)?;
            let mut hull = shell.store(document, &uvs)?;
            hull["material"] = ink.into();
            item = Some(hull);
        }
        self.built.insert(key, item.clone());
        Ok(item)
    }
}
