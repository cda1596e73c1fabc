//! Where nodes and skinned vertices are, with no animation playing.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, ensure};
use glam::{Mat3, Mat4, Quat, Vec3};
use serde_json::Value;

use super::{Document, Primitive, json};

/// Vertices, and triangles, counting every node that shows a mesh.
const MAX_DRAWN: usize = 20_000_000;

pub struct Pose {
    world: Vec<Mat4>,
    /// How many ancestors each node has.
    depths: Vec<usize>,
    /// The nodes of the default scene; all of them where the file has no scene.
    shown: Vec<usize>,
}

/// One use of a mesh.
#[derive(Clone)]
pub struct Placement {
    /// `None` in a file that places no mesh.
    pub node: Option<usize>,
    /// From the mesh to the model. A skin is in its bind pose.
    pub matrix: Mat4,
    /// Whether the default scene draws it, and not as one of many instances.
    pub shown_once: bool,
}

fn local_matrix(node: &Value) -> Mat4 {
    json::floats(node, "matrix").map_or_else(
        || {
            Mat4::from_scale_rotation_translation(
                json::floats(node, "scale").map_or(Vec3::ONE, Vec3::from),
                json::floats(node, "rotation").map_or(Quat::IDENTITY, Quat::from_array),
                json::floats(node, "translation").map_or(Vec3::ZERO, Vec3::from),
            )
        },
        |columns| Mat4::from_cols_array(&columns),
    )
}

/// The node indices in the array `owner[key]`, each known to exist.
fn node_list(document: &Document, owner: &Value, key: &str) -> Result<Vec<usize>> {
    let node =
        |index| json::whole(index).and_then(|index| document.item("nodes", index).map(|_| index));
    json::list(owner, key)
        .iter()
        .map(node)
        .collect::<Result<_>>()
        .with_context(|| format!("{key:?}"))
}

impl Pose {
    pub fn new(document: &Document) -> Result<Self> {
        let nodes = json::list(&document.json, "nodes");
        let children = nodes
            .iter()
            .map(|node| node_list(document, node, "children"));
        let children = children.collect::<Result<Vec<_>>>()?;
        let mut has_parent = vec![false; nodes.len()];
        for &child in children.iter().flatten() {
            ensure!(!has_parent[child], "node {child} has two parents");
            has_parent[child] = true;
        }
        let scene = document.follow(&document.json, "scene", "scenes")?;
        let mut shown = vec![true; nodes.len()];
        if let Some(scene) = scene.or(json::list(&document.json, "scenes").first()) {
            shown.fill(false);
            for root in node_list(document, scene, "nodes")? {
                shown[root] = true;
            }
        }

        let mut world: Vec<Mat4> = nodes.iter().map(local_matrix).collect();
        let mut waiting: Vec<usize> = (0..nodes.len()).filter(|&node| !has_parent[node]).collect();
        let (mut reached, mut depths) = (0, vec![0; nodes.len()]);
        while let Some(parent) = waiting.pop() {
            reached += 1;
            for &child in &children[parent] {
                world[child] = world[parent] * world[child];
                shown[child] |= shown[parent];
                depths[child] = depths[parent] + 1;
                waiting.push(child);
            }
        }
        ensure!(reached == nodes.len(), "its nodes form a cycle");
        Ok(Self {
            world,
            depths,
            shown: (0..nodes.len()).filter(|&node| shown[node]).collect(),
        })
    }

    /// What to draw, and on which node. A file that places no mesh shows each of them as it is.
    pub fn instances(&self, document: &Document) -> Result<Vec<(Option<usize>, Primitive)>> {
        let (mut vertices, mut triangles) = (0, 0);
        let mut instances = Vec::new();
        for (node, mesh) in self.placed(document)? {
            for primitive in document.primitives(mesh)? {
                vertices += primitive.vertex_count;
                triangles += primitive.triangle_count;
                ensure!(
                    vertices.max(triangles) <= MAX_DRAWN,
                    "its scene is over the limit of {} million vertices or triangles",
                    MAX_DRAWN / 1_000_000
                );
                instances.push((node, primitive));
            }
        }
        Ok(instances)
    }

    /// For each mesh, where it is used.
    pub fn placements(&self, document: &Document) -> Result<Vec<Vec<Placement>>> {
        let mut all = vec![Vec::new(); json::list(&document.json, "meshes").len()];
        let mut skins = HashMap::new();
        for (node, item) in json::list(&document.json, "nodes").iter().enumerate() {
            let Some(mesh) = json::index(item, "mesh")? else {
                continue;
            };
            let primitives = json::list(document.item("meshes", mesh)?, "primitives");
            let skinned = primitives
                .first()
                .is_some_and(|p| p["attributes"].get("JOINTS_0").is_some());
            let mut matrix = self.world[node];
            if let Some(skin) = json::index(item, "skin")?.filter(|_| skinned) {
                if let Entry::Vacant(entry) = skins.entry(skin) {
                    let joints = self.joints(document, document.item("skins", skin)?)?;
                    // The root stands for the bind pose, whatever pose the limbs are saved in.
                    let root = joints
                        .into_iter()
                        .min_by_key(|&(joint, _)| (self.depths[joint], joint));
                    entry.insert(root.map(|(_, matrix)| matrix));
                }
                matrix = skins[&skin].unwrap_or(matrix);
            }
            let instanced = item["extensions"].get("EXT_mesh_gpu_instancing").is_some();
            all[mesh].push(Placement {
                node: Some(node),
                matrix,
                shown_once: self.shown.binary_search(&node).is_ok() && !instanced,
            });
        }
        if all.iter().all(Vec::is_empty) {
            all.fill(vec![Placement {
                node: None,
                matrix: Mat4::IDENTITY,
                shown_once: true,
            }]);
        }
        Ok(all)
    }

    /// Each joint's node, and its matrix from the mesh to the world.
    fn joints(&self, document: &Document, skin: &Value) -> Result<Vec<(usize, Mat4)>> {
        let binds = document.attribute::<16>(skin, "inverseBindMatrices")?;
        let binds = binds.iter().flatten().map(Mat4::from_cols_array);
        let joints = node_list(document, skin, "joints")?.into_iter();
        let joints = joints.zip(binds.chain(std::iter::repeat(Mat4::IDENTITY)));
        Ok(joints
            .map(|(joint, bind)| (joint, self.world[joint] * bind))
            .collect())
    }

    /// Each shown node that has a mesh, and that mesh.
    fn placed(&self, document: &Document) -> Result<Vec<(Option<usize>, usize)>> {
        let mut placed = Vec::new();
        for &node in &self.shown {
            let mesh = json::index(document.item("nodes", node)?, "mesh")?;
            placed.extend(mesh.map(|mesh| (Some(node), mesh)));
        }
        if placed.is_empty() {
            placed.extend((0..json::list(&document.json, "meshes").len()).map(|mesh| (None, mesh)));
        }
        Ok(placed)
    }

    /// The triangles as they are wound once their vertices' `matrices`, which may mirror, apply.
    pub fn facing_out(mut triangles: Vec<[u32; 3]>, matrices: &[Mat4]) -> Vec<[u32; 3]> {
        for triangle in &mut triangles {
            let linear = Mat3::from_mat4(matrices[triangle[0] as usize]);
            if linear.as_dmat3().determinant() < 0.0 {
                triangle.reverse();
            }
        }
        triangles
    }

    /// The object-to-world matrix of each vertex of a primitive on `node`.
    pub fn matrices(
        &self,
        document: &Document,
        node: Option<usize>,
        primitive: &Primitive,
    ) -> Result<Vec<Mat4>> {
        let Some(node) = node else {
            return Ok(vec![Mat4::IDENTITY; primitive.vertex_count]);
        };
        let skin = document.follow(document.item("nodes", node)?, "skin", "skins")?;
        let Some(skin) = skin.filter(|_| primitive.has(document, "JOINTS_0")) else {
            return Ok(vec![self.world[node]; primitive.vertex_count]);
        };
        let joints = self.joints(document, skin)?;
        let mut matrices = vec![Mat4::ZERO; primitive.vertex_count];
        for set in primitive.skin(document)? {
            for (matrix, holds) in matrices.iter_mut().zip(set) {
                for (joint, weight) in holds.into_iter().filter(|hold| hold.1 != 0.0) {
                    let (_, bone) = joints
                        .get(joint as usize)
                        .with_context(|| format!("its skin has no joint {joint}"))?;
                    *matrix += *bone * weight;
                }
            }
        }
        // The last element is the sum of the weights, which exporters do not always bring to 1.
        let whole = |matrix: Mat4| {
            if matrix.w_axis.w > 0.0 {
                matrix / matrix.w_axis.w
            } else {
                self.world[node]
            }
        };
        Ok(matrices.into_iter().map(whole).collect())
    }
}
