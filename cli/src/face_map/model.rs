//! A glTF or VRM character as the library's face finder and map maker take it.

use anyhow::{Context, Result, anyhow, ensure};
use glam::{DVec3, Vec3};
use inkhull::face_map::{Map, Model, Options, find_face};
use serde_json::Value;

use crate::gltf::{Document, Pose, Primitive, json};

/// Which part of a model is the face.
#[derive(clap::Args)]
pub struct FaceArgs {
    /// The face's material [default: found from the shape and the rig]
    #[arg(long, value_name = "NAME", requires = "has_face")]
    face_material: Option<String>,
    /// The UV set that the face map is read with
    #[arg(long, value_name = "N", default_value_t = 0, requires = "has_face")]
    face_uv: u8,
}

impl FaceArgs {
    pub fn attribute(&self) -> String {
        format!("TEXCOORD_{}", self.face_uv)
    }
}

#[derive(Default)]
pub struct Character {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    head_weights: Vec<f32>,
    indices: Vec<u32>,
    materials: Vec<u32>,
    /// Materials of one name count as one.
    names: Vec<String>,
    forward: Vec3,
    face: usize,
}

impl Character {
    /// `front` is the turn, in degrees, at which the model shows its face.
    pub fn read(document: &Document, args: &FaceArgs, front: Option<i16>) -> Result<Self> {
        let front = front.unwrap_or(document.front());
        let (sin, cos) = f64::from(front).to_radians().sin_cos();
        // Rounded, so that a quarter turn is exact, and no platform's last bit shows.
        let forward = (DVec3::new(-sin, 0.0, cos) * 1e4).round().as_vec3();
        let mut character = Self {
            forward,
            ..Self::default()
        };
        let pose = Pose::new(document)?;
        let on_head = head_nodes(document);
        let instances = pose.instances(document)?;
        for (node, primitive) in &instances {
            let added = character.add(document, &pose, *node, primitive, &on_head, args);
            added.with_context(|| document.mesh_label(primitive.mesh))?;
        }
        ensure!(!character.indices.is_empty(), "its scene has no triangles");

        character.face = character.choose(args)?;
        for (_, primitive) in &instances {
            if material_name(document, primitive)? == character.face_name() {
                check_uvs(document, primitive, args)
                    .with_context(|| document.mesh_label(primitive.mesh))?;
            }
        }
        Ok(character)
    }

    pub fn face_name(&self) -> &str {
        &self.names[self.face]
    }

    pub fn map(&self, options: &Options) -> Result<Map> {
        Ok(self.with_model(|model| Map::from_model(model, self.face, options))?)
    }

    pub fn is_stacked(&self) -> Result<bool> {
        let triangles = self.indices.chunks(3).zip(&self.materials);
        let on_face = triangles.filter(|&(_, &material)| material as usize == self.face);
        let indices: Vec<u32> = on_face.flat_map(|(corners, _)| corners).copied().collect();
        Ok(inkhull::face_map::uvs_stacked(
            &self.positions,
            &self.uvs,
            &indices,
        )?)
    }

    fn with_model<T>(&self, work: impl FnOnce(&Model) -> T) -> T {
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let mut model = Model::new(&self.positions, &self.uvs, &self.indices);
        model.materials = &self.materials;
        model.material_names = &names;
        model.head_weights = &self.head_weights;
        model.forward = self.forward.to_array();
        work(&model)
    }

    fn choose(&self, args: &FaceArgs) -> Result<usize> {
        let names = &self.names;
        match &args.face_material {
            Some(name) => (names.iter().position(|other| other == name))
                .with_context(|| format!("it has no material {name:?}; it has {names:?}")),
            None if names.len() == 1 => Ok(0),
            None => self.with_model(find_face).map_err(|doubt| {
                anyhow!("{doubt}; say with --face-material which of {names:?} is the face")
            }),
        }
    }

    fn add(
        &mut self,
        document: &Document,
        pose: &Pose,
        node: Option<usize>,
        primitive: &Primitive,
        on_head: &[bool],
        args: &FaceArgs,
    ) -> Result<()> {
        let name = material_name(document, primitive)?;
        let material = self.names.iter().position(|other| *other == name);
        let material = material.unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        let positions = primitive.read::<3>(document, "POSITION")?;
        let matrices = pose.matrices(document, node, primitive)?;
        let uvs = document.attribute::<2>(primitive.attributes(document), &args.attribute())?;
        let weights = head_weights(document, node, primitive, on_head)?;

        // Primitives often share one long vertex buffer, so only the vertices in use are taken.
        let mut numbers = vec![u32::MAX; positions.len()];
        for triangle in Pose::facing_out(primitive.triangles(document)?, &matrices) {
            for vertex in triangle.map(|vertex| vertex as usize) {
                if numbers[vertex] == u32::MAX {
                    numbers[vertex] = self.positions.len() as u32;
                    let position = matrices[vertex].transform_point3(positions[vertex].into());
                    self.positions.push(position.to_array());
                    self.uvs
                        .push(uvs.as_ref().map_or([f32::NAN; 2], |uvs| uvs[vertex]));
                    self.head_weights.push(weights[vertex]);
                }
                self.indices.push(numbers[vertex]);
            }
            self.materials.push(material as u32);
        }
        Ok(())
    }
}

fn check_uvs(document: &Document, primitive: &Primitive, args: &FaceArgs) -> Result<()> {
    let has = |set: &u8| primitive.has(document, &format!("TEXCOORD_{set}"));
    let sets: Vec<u8> = (0..8).filter(has).collect();
    ensure!(
        !sets.is_empty(),
        "the face has no UVs ({} is missing); unwrap it in a modelling program",
        args.attribute()
    );
    ensure!(
        has(&args.face_uv),
        "{} is missing; choose one of the UV sets {sets:?} with --face-uv",
        args.attribute()
    );
    Ok(())
}

/// A material without a name goes by its index.
pub fn material_name(document: &Document, primitive: &Primitive) -> Result<String> {
    let item = primitive.json(document);
    let Some(material) = document.follow(item, "material", "materials")? else {
        return Ok("none".into());
    };
    Ok(material["name"]
        .as_str()
        .map_or_else(|| item["material"].to_string(), String::from))
}

/// For each node, whether it is the head bone or below it. The bone is VRM's, or a joint so named.
fn head_nodes(document: &Document) -> Vec<bool> {
    let (root, nodes) = (&document.json, json::list(&document.json, "nodes"));
    let index = |value: &Value| json::whole(value).ok().filter(|&node| node < nodes.len());
    let mut old_bones = json::list(&root["extensions"]["VRM"]["humanoid"], "humanBones").iter();
    let skins = json::list(root, "skins").iter();
    let mut joints = skins
        .flat_map(|skin| json::list(skin, "joints"))
        .filter_map(index);
    let is_named = |&node: &usize| {
        let name = nodes[node]["name"]
            .as_str()
            .unwrap_or_default()
            .to_lowercase();
        name.ends_with("head") && !name.ends_with("forehead") || name == "頭"
    };
    let head = index(&root["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"]["head"]["node"])
        .or_else(|| index(&old_bones.find(|bone| bone["bone"] == "head")?["node"]))
        .or_else(|| joints.find(is_named));

    let mut on_head = vec![false; nodes.len()];
    let mut waiting = Vec::from_iter(head);
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut on_head[node], true) {
            waiting.extend(
                json::list(&nodes[node], "children")
                    .iter()
                    .filter_map(index),
            );
        }
    }
    on_head
}

fn head_weights(
    document: &Document,
    node: Option<usize>,
    primitive: &Primitive,
    on_head: &[bool],
) -> Result<Vec<f32>> {
    let skin = match node {
        Some(node) => document.follow(document.item("nodes", node)?, "skin", "skins")?,
        None => None,
    };
    let Some(skin) = skin.filter(|_| primitive.has(document, "JOINTS_0")) else {
        let weight = f32::from(node.is_some_and(|node| on_head[node]));
        return Ok(vec![weight; primitive.vertex_count]);
    };
    let follows = |joint: f32| {
        let node = json::list(skin, "joints").get(joint as usize);
        node.and_then(|node| on_head.get(json::whole(node).ok()?)) == Some(&true)
    };
    let joints = primitive.read::<4>(document, "JOINTS_0")?;
    let weights = primitive.read::<4>(document, "WEIGHTS_0")?;
    let on_head = |(joints, weights): ([f32; 4], [f32; 4])| {
        (0..4)
            .filter(|&at| follows(joints[at]))
            .map(|at| weights[at])
            .sum()
    };
    Ok(joints.into_iter().zip(weights).map(on_head).collect())
}
