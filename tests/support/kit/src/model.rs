//! Baking several test meshes together in one line, and the invariants of added geometry.

use glam::Vec3;
use inkhull::{Added, BakedPart, BoneWeight, Encoding, Geometry, Method, Motion, Outputs, Part};

use crate::TestMesh;
use crate::measure::faces;

/// A mesh as a host would rebuild it from a baked part.
#[derive(Clone)]
pub struct Rebuilt {
    pub mesh: TestMesh,
    /// What a shader decodes.
    pub offsets: Vec<Vec3>,
    pub sources: Vec<u32>,
    pub added: Added,
    pub changed: bool,
}

/// Bakes `meshes` together, after `edit` has had each part and its number.
pub fn bake_together<'a>(
    meshes: &'a [TestMesh],
    edit: impl Fn(usize, &mut Part<'a>),
) -> Vec<Rebuilt> {
    let mut parts: Vec<Part> = meshes.iter().map(|mesh| Part::new(mesh.view())).collect();
    (0..).zip(&mut parts).for_each(|(at, part)| edit(at, part));
    let baked = inkhull::bake_model(&parts).unwrap();
    let all = meshes.iter().zip(&parts).zip(&baked);
    all.map(|((mesh, part), baked)| rebuild(mesh, part.options.encoding, baked))
        .collect()
}

pub fn bake_alone<'a>(mesh: &'a TestMesh, edit: impl Fn(&mut Part<'a>)) -> Rebuilt {
    bake_together(std::slice::from_ref(mesh), |_, part| edit(part)).remove(0)
}

fn rebuild(given: &TestMesh, encoding: Encoding, baked: &BakedPart) -> Rebuilt {
    let (mut mesh, _) = given.regrown(baked);
    let mut data = vec![[0.0; 4]; mesh.len()];
    let mut outputs = Outputs::new(&mut data[..]);
    outputs.normals = Some((&mut mesh.normals[..]).into());
    if matches!(
        encoding,
        Encoding::Color | Encoding::TangentSpace | Encoding::Octahedral
    ) {
        outputs.tangents = Some((&mut mesh.tangents[..]).into());
    }
    baked.write(outputs).unwrap();
    let mut offsets = vec![[0.0; 3]; mesh.len()];
    let (normals, tangents) = (mesh.normals[..].into(), mesh.tangents[..].into());
    let unbaked = inkhull::decode(
        encoding,
        data[..].into(),
        normals,
        Some(tangents),
        &mut offsets,
    );
    assert_eq!(
        unbaked,
        Ok(0),
        "{}: vertices that read as unbaked",
        mesh.name
    );
    Rebuilt {
        mesh,
        offsets: offsets.into_iter().map(Vec3::from).collect(),
        sources: baked.sources().to_vec(),
        added: baked.added(),
        changed: baked.changed(),
    }
}

/// The motion of a mesh with two bones, of which the second has this `share` of each vertex.
pub fn skinned(mesh: &TestMesh, share: impl Fn(usize) -> f32) -> Vec<Motion> {
    let hold = |bone, weight| BoneWeight { weight, bone };
    let both = |vertex| [hold(0, 1.0 - share(vertex)), hold(1, share(vertex))];
    let weights: Vec<BoneWeight> = (0..mesh.len()).flat_map(both).collect();
    let mut motion = vec![Motion::default(); mesh.len()];
    Motion::add_skin(&mut motion, &vec![2; mesh.len()], &weights).unwrap();
    motion
}

/// Bakes `meshes` together with every seam bent. Panics unless the body gains no area, a second
/// bake adds nothing more, and removing the geometry gives the meshes back.
#[track_caller]
pub fn check_model(meshes: &[TestMesh], method: Method) {
    let bake = |meshes: &[TestMesh], geometry| {
        let motions: Vec<_> = meshes.iter().map(|mesh| skinned(mesh, |_| 0.5)).collect();
        let baked = bake_together(meshes, |at, part| {
            (part.motion, part.geometry) = (Some(&motions[at][..]), geometry);
            part.options.method = method;
        });
        baked.into_iter().map(|part| part.mesh).collect::<Vec<_>>()
    };
    let first = bake(meshes, Geometry::Add);
    let [second, kept, removed] =
        [Geometry::Add, Geometry::Keep, Geometry::Remove].map(|again| bake(&first, again));
    for (at, mesh) in meshes.iter().enumerate() {
        assert!(faces(&first[at]).eq(faces(mesh)), "{}", mesh.name);
        assert_eq!(second[at].indices, first[at].indices, "{}", mesh.name);
        assert_eq!(kept[at].indices, first[at].indices, "{}", mesh.name);
        assert_eq!(removed[at].triangles(), mesh.triangles(), "{}", mesh.name);
        assert_eq!(removed[at].len(), mesh.len(), "{}", mesh.name);
    }
}
