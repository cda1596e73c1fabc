//! The report that `bake` prints.

use std::fmt;

use inkhull::Report;

use super::plan::Job;
use crate::gltf::{Document, json};
use crate::output::grouped;

/// Totals over a file. Repeated meshes add to `meshes` and `twins` alone.
#[derive(Default)]
pub struct Summary {
    pub meshes: usize,
    pub twins: usize,
    /// Primitives that are not baked.
    pub passed_over: usize,
    /// Primitives that had no normals.
    pub flattened: usize,
    /// Morph targets given tangent deltas.
    pub morphs: usize,
    /// The artist's.
    pub vertices: usize,
    pub added_vertices: usize,
    pub rim_triangles: usize,
    pub stitch_triangles: usize,
    pub reports: Vec<Report>,
    /// The meshes whose vertex alpha is 0 throughout.
    pub masked_out: Vec<String>,
    /// The other warnings.
    pub warnings: Vec<String>,
}

impl Summary {
    /// Whether a vertex alpha of 0 would leave the model with no line at all.
    pub fn is_masked_out(&self) -> bool {
        self.masked_out.len() == self.meshes - self.twins
    }

    pub fn all_warnings(&self) -> impl Iterator<Item = String> {
        let masked_out = self.masked_out.iter().map(|label| {
            format!(
                "{label} will show no line: its vertex alpha, which is the width mask, is 0 \
                 throughout; fill the alpha with 1, or export it without vertex colours"
            )
        });
        masked_out.chain(self.warnings.iter().cloned())
    }

    pub fn new(document: &Document, jobs: &[Job]) -> Self {
        let twins = jobs.iter().map(|job| job.twins.len()).sum();
        let meshes = json::list(&document.json, "meshes").iter();
        let all: usize = meshes
            .map(|mesh| json::list(mesh, "primitives").len())
            .sum();
        let baked = jobs
            .iter()
            .map(|job| job.primitives.len() * (1 + job.twins.len()));
        Self {
            meshes: jobs.len() + twins,
            twins,
            passed_over: all - baked.sum::<usize>(),
            ..Self::default()
        }
    }
}

/// `noun` is "singular/plural", or a word that takes an s.
fn counted(count: usize, noun: &str) -> String {
    let plural = format!("{noun}s");
    let (one, many) = noun.split_once('/').unwrap_or((noun, &plural));
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MESH: &str = "mesh/meshes";
        const VERTEX: &str = "vertex/vertices";
        let total = |field: fn(&Report) -> usize| self.reports.iter().map(field).sum::<usize>();
        let mut text = format!(
            "  {}: {}, {} at {}\n  added: {}, {} for rims, {} for stitches",
            counted(self.meshes, MESH),
            counted(total(|r| r.triangles), "triangle"),
            counted(self.vertices, VERTEX),
            counted(total(|r| r.groups), "distinct position"),
            counted(self.added_vertices, VERTEX),
            counted(self.rim_triangles, "triangle"),
            counted(self.stitch_triangles, "triangle"),
        );
        let mut note = |count: usize, noun: &str, what: &str| {
            if count > 0 {
                text += &format!("\n  {} {what}", counted(count, noun));
            }
        };
        note(self.twins, MESH, "identical to another, and counted once");
        note(self.flattened, "primitive", "given flat normals");
        note(total(|r| r.repaired_normals), "normal", "repaired");
        note(total(|r| r.generated_tangents), "tangent", "generated");
        note(
            total(|r| r.straightened_tangents),
            "tangent",
            "straightened",
        );
        note(self.morphs, "morph target", "given tangent deltas");
        let what = "split between surfaces that face apart";
        note(total(|r| r.split_groups), "distinct position", what);
        let what = "ignored for having no area";
        note(total(|r| r.degenerate_triangles), "triangle", what);
        let what = "left along the normal: on no face, or the normals cancel";
        note(total(|r| r.undirected_vertices), VERTEX, what);
        let what = "skipped: the position is not finite";
        note(total(|r| r.skipped_vertices), VERTEX, what);
        let what = "left alone: points, lines, or the hull that `outline` added";
        note(self.passed_over, "primitive", what);
        f.write_str(&text)
    }
}
