//! Baking the meshes of a file together.

use anyhow::{Context, Result, bail};
use inkhull::{Encoding, Geometry, Obstacle};

use super::plan::{self, GEOMETRY, Job};
use super::source::Source;
use super::summary::Summary;
use super::{Settings, flatten, store, winding};
use crate::gltf::{Document, Primitive, Textures, json};
use crate::output::{self, grouped};

/// The bake of a model this large is announced.
const LARGE_MODEL_TRIANGLES: usize = 100_000;

/// Gives every triangle primitive `NORMAL`, `TANGENT` and a baked `COLOR_0`, and its rims and
/// stitches. After an error the document is of no more use. With `overwrite`, painted colours and
/// tangents that hold another tool's bake are replaced.
pub fn bake_model(
    document: &mut Document,
    settings: &Settings,
    overwrite: bool,
    textures: &mut Textures,
) -> Result<Summary> {
    let mut jobs = plan::jobs(document)?;
    plan::check_limits(document, &jobs, !settings.keep_geometry)?;
    let mut summary = Summary::new(document, &jobs);
    let primitives = jobs.iter().flat_map(|job| &job.primitives);
    let triangles: usize = primitives.map(|primitive| primitive.triangle_count).sum();
    if triangles >= LARGE_MODEL_TRIANGLES {
        output::progress(format_args!("baking {} triangles", grouped(triangles)));
    }

    let mut sources = Vec::new();
    for job in &mut jobs {
        let label = job.label(document);
        let source = read(document, job, textures, &mut summary).context(label.clone())?;
        if !overwrite {
            refuse_to_replace(document, &source, &label)?;
        }
        summary.warnings.extend(winding::warning(&source, &label));
        if source.vertices.alpha.iter().all(|alpha| alpha[0] <= 0.0) {
            summary.masked_out.push(label);
        }
        sources.push(source);
    }
    let has_line = |source: &Source| source.lineless.len() < source.vertices.submeshes.len();
    if !sources.iter().any(has_line) {
        let warning = "no material has a line: each is blended, or has MToon's line off";
        summary.warnings.push(warning.into());
    }

    let mut parts = Vec::new();
    for (job, source) in jobs.iter().zip(&sources) {
        let mut part = settings.part(source.vertices.mesh());
        part.to_model = job.to_model.map(|matrix| matrix.to_cols_array());
        part.motion = source.motion.as_deref();
        part.line = Some(source.line[..].into());
        part.lineless = &source.lineless;
        if let Some(name) = job
            .primitives
            .iter()
            .find_map(|p| p.fragile_extension(document))
        {
            part.geometry = Geometry::Keep;
            if !settings.keep_geometry {
                let label = job.label(document);
                summary.warnings.push(format!(
                    "{label} gets no rims or stitches, since new vertices could break {name:?}"
                ));
            }
        }
        parts.push(part);
    }
    let baked = inkhull::bake_model(&parts)?;

    let growth = baked.iter().zip(&sources).map(|(part, source)| {
        let growth = part.sources().len() as f64 / source.line.len() as f64;
        part.changed().then_some(growth)
    });
    plan::check_output(document, jobs.iter().zip(growth))?;
    for ((job, source), part) in jobs.iter().zip(sources).zip(baked) {
        store::store(document, &source, &part, &mut summary).context(job.label(document))?;
        for twin in &job.twins {
            for (from, to) in job.primitives.iter().zip(twin) {
                copy_geometry(document, from, to);
            }
        }
    }
    Ok(summary)
}

fn read(
    document: &mut Document,
    job: &mut Job,
    textures: &mut Textures,
    summary: &mut Summary,
) -> Result<Source> {
    for primitive in &mut job.primitives {
        if !primitive.has(document, "NORMAL") {
            let index = primitive.index;
            flatten::add_flat_normals(document, primitive)
                .with_context(|| format!("primitive {index}"))?;
            summary.flattened += 1;
        }
    }
    Source::read(document, &job.primitives, textures)
}

fn refuse_to_replace(document: &Document, source: &Source, label: &str) -> Result<()> {
    let mut targets = source
        .sets
        .iter()
        .flat_map(|set| set.first().targets(document));
    let colors = Some(source.colors[..].into());
    let obstacle = match targets.any(|target| matches!(json::index(target, "COLOR_0"), Ok(Some(_))))
    {
        true => Some(Obstacle::Channel),
        false => inkhull::obstacle(&source.vertices.mesh(), Encoding::Color, colors)?,
    };
    match obstacle {
        None => Ok(()),
        Some(Obstacle::Tangents) => bail!(
            "{label} has another tool's smoothed normals in its tangents (TANGENT); --overwrite replaces them"
        ),
        Some(_) => bail!(
            "{label} already has vertex colours (COLOR_0); --overwrite replaces them and keeps their alpha"
        ),
    }
}

fn copy_geometry(document: &mut Document, from: &Primitive, to: &Primitive) {
    for key in GEOMETRY {
        match from.json(document).get(key).cloned() {
            Some(value) => to.json_mut(document)[key] = value,
            None => json::remove(to.json_mut(document), key),
        }
    }
}
