//! A whole-model bake, applied as a host applies it.

use glam::Vec3;
use inkhull::{BakedPart, BoneWeight, Encoding, Geometry, Motion, Outputs, View};

use super::{Morph, Part, Scene};
use crate::Baked;
use crate::mesh::gather;
use crate::reference::shader_decode;

impl Scene {
    /// The scene with the default bake in its 8-bit colours, and a line on every material.
    pub fn baked(&self, geometry: Geometry) -> Self {
        self.bake(geometry, false)
    }

    /// The same where the colours are floats.
    pub fn baked_in_floats(&self, geometry: Geometry) -> Self {
        self.bake(geometry, true)
    }

    fn bake(&self, geometry: Geometry, floats: bool) -> Self {
        let rest = self.rest();
        let motions: Vec<Option<Vec<Motion>>> = self.parts.iter().map(Part::motion).collect();
        let mut inputs = Vec::new();
        for (part, motion) in self.parts.iter().zip(&motions) {
            let mut input = inkhull::Part::new(part.mesh.view());
            input.geometry = geometry;
            input.motion = motion.as_deref();
            let matrix = match part.bones.first() {
                Some(bone) => rest.0[bone.node] * bone.bind,
                None => rest.0[part.node],
            };
            input.to_model = (!part.repeated).then(|| matrix.to_cols_array());
            inputs.push(input);
        }
        let baked = inkhull::bake_model(&inputs)
            .unwrap_or_else(|error| panic!("cannot bake {}: {error}", self.name));
        let parts = self.parts.iter().zip(&baked);
        Self {
            parts: parts
                .map(|(part, baked)| part.rebuilt(baked, floats))
                .collect(),
            ..self.clone()
        }
    }
}

impl Part {
    /// What a shader decodes from a baked part's colours, in its mesh's space.
    pub fn offsets(&self) -> Vec<Vec3> {
        let (normals, tangents) = (&self.mesh.normals, &self.mesh.tangents);
        let decode =
            |i: usize| shader_decode(Encoding::Color, self.colors[i], normals[i], tangents[i]);
        (0..self.mesh.len()).map(decode).collect()
    }

    /// `None` for a rigid part.
    pub fn motion(&self) -> Option<Vec<Motion>> {
        if self.bones.is_empty() && self.morphs.is_empty() {
            return None;
        }
        let mut motion = vec![Motion::default(); self.mesh.len()];
        if !self.bones.is_empty() {
            let holds = self
                .joints
                .as_flattened()
                .iter()
                .zip(self.weights.as_flattened());
            let weights = holds.map(|(&bone, &weight)| BoneWeight {
                weight,
                bone: bone as u32,
            });
            let (counts, weights) = (vec![4; motion.len()], weights.collect::<Vec<_>>());
            Motion::add_skin(&mut motion, &counts, &weights).expect("four weights a vertex");
        }
        for Morph { positions, normals } in &self.morphs {
            let view = |deltas| View::from(Vec::<[f32; 3]>::as_slice(deltas));
            let normals = (!normals.is_empty()).then(|| view(normals));
            Motion::add_morph(&mut motion, Some(view(positions)), normals, None)
                .expect("a delta a vertex");
        }
        Some(motion)
    }

    fn rebuilt(&self, baked: &BakedPart, floats: bool) -> Self {
        let (mut mesh, sources) = self.mesh.regrown(baked);
        let write = |outputs: Outputs| baked.write(outputs);
        let written = Baked::write(sources.len(), Encoding::Color, !floats, write).unwrap();
        (mesh.normals, mesh.tangents) = (written.normals, written.tangents);
        let morph = |morph: &Morph| Morph {
            positions: gather(&morph.positions, &sources),
            normals: gather(&morph.normals, &sources),
        };
        Self {
            mesh,
            colors: written.data,
            joints: gather(&self.joints, &sources),
            weights: gather(&self.weights, &sources),
            morphs: self.morphs.iter().map(morph).collect(),
            added: baked.added(),
            materials: self.materials.clone(),
            bones: self.bones.clone(),
            ..*self
        }
    }
}
