//! NaN and infinite vertices are counted, get tangent-space (0, 0, 1), and harm no other.

use glam::Vec3;
use inkhull::{Encoding, Method, Outputs};
use inkhull_testkit::{METHODS, TestMesh, assert_near, bake, check, options, shapes};

use crate::drop_in::smooth_colors;

const BAD: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

#[test]
fn bad_positions_leave_the_rest_of_the_mesh_as_it_was() {
    for torus in [shapes::torus(400), shapes::torus(140_000)] {
        for (axis, bad) in BAD.into_iter().enumerate() {
            // Three bad vertices, and triangles that tie them to sound ones.
            let mut mesh = torus.clone();
            let first = mesh.len() as u32;
            for vertex in 0..3 {
                let mut position = torus.position(vertex);
                position[axis] = bad;
                mesh.push_vertex(position, Vec3::Y, Vec3::X, [vertex as f32, 0.5]);
            }
            mesh.push_triangles(&[
                first,
                first + 1,
                first + 2,
                1,
                0,
                first,
                first + 1,
                7,
                first + 2,
            ]);
            let (mesh, torus) = (mesh.without_tangents(), torus.clone().without_tangents());
            for method in METHODS {
                let options = options(method, Encoding::TangentSpace);
                let (baked, clean) = (bake(&mesh, &options), bake(&torus, &options));
                assert_eq!(baked.report.skipped_vertices, 3);
                assert_eq!(baked.data[torus.len()..], [[0.0, 0.0, 1.0, 0.0]; 3]);
                for (vertex, (found, expected)) in baked.data.iter().zip(&clean.data).enumerate() {
                    // Next to a bad vertex, the same faces may be added up in another order.
                    let next_to_bad = [0, 1, 7]
                        .iter()
                        .any(|&tied| torus.place(tied) == torus.place(vertex));
                    assert_near(
                        Vec3::from_slice(found),
                        Vec3::from_slice(expected),
                        if next_to_bad { 1e-5 } else { 0.0 },
                        format_args!("{bad}, {method:?}, vertex {vertex}"),
                    );
                }
                assert!(
                    baked.tangents[..torus.len()] == clean.tangents,
                    "{bad}, {method:?}"
                );
            }
        }
    }
}

#[test]
fn a_bad_corner_of_a_face_affects_only_the_positions_of_that_face() {
    let torus = shapes::torus(400);
    for bad in BAD {
        let mut mesh = torus.clone();
        mesh.positions[200] = [bad; 3];
        let near: Vec<usize> = (200..204)
            .flat_map(|vertex| torus.vertices_at(torus.position(vertex)))
            .collect();
        for method in METHODS {
            let (baked, clean) = (check(&mesh, method), check(&torus, method));
            assert_eq!(baked.report.skipped_vertices, 1);
            for vertex in (0..400).filter(|vertex| !near.contains(vertex)) {
                assert_eq!(baked.offsets[vertex], clean.offsets[vertex]);
            }
            check(&mesh.clone().without_normals().without_tangents(), method);
        }
    }
}

#[test]
fn a_mesh_that_is_mostly_or_wholly_bad_still_bakes() {
    let junk = shapes::torus(400).map_positions(|_| Vec3::NAN);
    assert_eq!(check(&junk, Method::Even).report.skipped_vertices, 400);
    let noisy = shapes::cube().jittered(2e-6, 1);
    let baked = check(&junk.joined(&noisy), Method::Even);
    assert_eq!(
        (baked.report.groups, baked.report.skipped_vertices),
        (8, 400)
    );
    assert_eq!(baked.offsets[400..], check(&noisy, Method::Even).offsets);
}

#[test]
fn a_bad_normal_does_not_spoil_the_sum_of_its_group() {
    let with_normal = |normal: [f32; 3]| -> TestMesh {
        let mut mesh = shapes::cube();
        mesh.push_vertex(mesh.position(0), normal.into(), Vec3::Y, [0.0; 2]);
        mesh
    };
    let clean = smooth_colors(&shapes::cube());
    for normal in [
        [f32::NAN, 0.0, 1.0],
        [f32::INFINITY; 3],
        [0.0; 3],
        [f32::MAX; 3],
    ] {
        let mesh = with_normal(normal);
        let colors = smooth_colors(&mesh);
        assert_eq!(colors[..24], clean, "{normal:?}");
        assert_eq!(colors[24], [0.5, 0.5, 1.0, 1.0]);
        for method in METHODS {
            let mut out = [[0.0f32; 3]; 25];
            let report = inkhull::bake(
                &mesh.view(),
                &options(method, Encoding::TangentSpace),
                Outputs::new(&mut out[..]),
            );
            assert_eq!(report.unwrap().skipped_vertices, 1);
            assert_eq!(out[24], [0.0, 0.0, 1.0]);
        }
    }
}

#[test]
fn bad_normals_on_an_open_border_do_not_spread() {
    let mut sheet = shapes::grid(2).unindexed();
    sheet.normals[0] = [f32::NAN; 3];
    for method in METHODS {
        let mut out = [[0.0f32; 3]; 24];
        inkhull::bake(
            &sheet.view(),
            &options(method, Encoding::ObjectSpace),
            Outputs::new(&mut out[..]),
        )
        .unwrap();
        out.into_iter().for_each(|offset| {
            assert_near(offset.into(), Vec3::Z, 1e-3, format_args!("{method:?}"))
        });
    }
}

#[test]
fn bad_uvs_and_tangents_are_replaced() {
    for bad in BAD.into_iter().chain([f32::MAX, 1e-40]) {
        let mut mesh = shapes::sphere(8, 6);
        mesh.uvs[20] = [bad, 0.0];
        mesh.tangents[20] = [bad, 0.0, 0.0, 1.0];
        mesh.tangents[21][3] = bad;
        assert_eq!(check(&mesh, Method::Even).report.skipped_vertices, 0);
        assert_eq!(
            check(&mesh.without_tangents(), Method::Even)
                .report
                .skipped_vertices,
            0
        );
    }
}
