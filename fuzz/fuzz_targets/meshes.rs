//! Any small mesh passes the invariant checkers, by itself and in a model.

#![no_main]

use glam::Vec3;
use inkhull_testkit::model::{Rebuilt, bake_alone, check_model};
use inkhull_testkit::{METHODS, TestMesh, check};
use libfuzzer_sys::fuzz_target;

/// Which attributes there are and the method, the scale, the vertices, and the triangles.
type Input = (
    u8,
    i8,
    Vec<([i8; 3], [f32; 3], [f32; 4], [f32; 2])>,
    Vec<[u8; 3]>,
);

fuzz_target!(|input: Input| {
    let (flags, exponent, vertices, triangles) = input;
    if vertices.is_empty() || triangles.is_empty() {
        return;
    }
    let mut mesh = TestMesh::named("fuzzed");
    for (cell, normal, tangent, uv) in vertices {
        // A lattice, on which equal positions and shared edges are likely.
        let position = Vec3::from(cell.map(|x| {
            if x == i8::MIN {
                f32::NAN
            } else {
                f32::from(x / 8)
            }
        }));
        mesh.positions
            .push((position * 2f32.powi(exponent.into())).into());
        mesh.normals.push(normal);
        mesh.tangents.push(tangent);
        mesh.uvs.push(uv);
    }
    for triangle in triangles {
        mesh.push_triangles(&triangle.map(|vertex| u32::from(vertex) % mesh.len() as u32));
    }
    let edits = [
        TestMesh::without_normals,
        TestMesh::without_tangents,
        TestMesh::without_uvs,
        TestMesh::double_sided,
        |mesh: TestMesh| mesh.unindexed(),
    ];
    for (bit, edit) in edits.into_iter().enumerate() {
        if flags >> bit & 1 == 1 {
            mesh = edit(mesh);
        }
    }
    let method = METHODS[usize::from(flags >> 5) % 3];
    check(&mesh, method);
    // Faces with no area between two markers are an earlier bake's, and rightly do not come back.
    let bare = |mesh: &TestMesh| bake_alone(mesh, |part| part.geometry = inkhull::Geometry::Remove);
    while let Rebuilt {
        changed: true,
        mesh: own,
        ..
    } = bare(&mesh)
    {
        mesh = own;
    }
    let beside = mesh.clone().moved(Vec3::X * 2f32.powi(exponent.into()));
    check_model(&[mesh, beside], method);
});
