//! Any mesh, through the face map's C ABI, gives a map or a message. The library draws a face on
//! grids of a fixed size, so these inputs are slow however small they are.

#![no_main]

use std::ptr::null_mut;

use inkhull_fuzz::*;
use inkhull_testkit::abi::succeeded;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    from_mesh(&mut Unstructured::new(bytes)).expect("input that has run out reads as zeros");
});

/// A curved sheet that passes for a face, with some of its numbers replaced.
fn from_mesh(input: &mut Unstructured) -> Result<()> {
    let mut mesh = inkhull_testkit::shapes::grid(input.int_in_range(1..=6)?);
    mesh.positions
        .iter_mut()
        .for_each(|at| at[2] = -0.5 * at[0] * at[0]);
    let mut weights = vec![f32::from(input.arbitrary::<bool>()?); mesh.len()];
    let mut materials = vec![0; mesh.indices.len() / 3];
    let (mut axes, mut controls) = ([[0.0, 0.0, 1.0], [0.0, 1.0, 0.0]], [1.0; 2]);
    for _ in 0..input.int_in_range(0..=24)? {
        let (kind, at, small): (u8, u8, i8) = input.arbitrary()?;
        let floats = match kind % 8 {
            0 | 1 => mesh.positions.as_flattened_mut(),
            2 => mesh.uvs.as_flattened_mut(),
            3 => &mut weights,
            4 => axes.as_flattened_mut(),
            5 => &mut controls,
            list => {
                let list = if list == 6 {
                    &mut mesh.indices
                } else {
                    &mut materials
                };
                let at = usize::from(at) % list.len();
                list[at] = small as u32;
                continue;
            }
        };
        floats[usize::from(at) % floats.len()] = if kind < 128 {
            f32::from(small) / 32.0
        } else {
            input.arbitrary()?
        };
    }
    let names = [c_string(input)?, c_string(input)?];
    let names = names.each_ref().map(|name| name.as_ptr());
    let model = Model {
        counts: [size_of::<Model>(), mesh.len(), materials.len(), 2].map(|count| count as u32),
        vertices: [
            mesh.positions.as_ptr().cast(),
            mesh.uvs.as_ptr().cast(),
            weights.as_ptr(),
        ],
        triangles: [mesh.indices.as_ptr(), materials.as_ptr()],
        names: names.as_ptr(),
        axes,
        left_handed: input.int_in_range(0..=1)?,
    };
    let [width, height] = [input.int_in_range(0..=70)?, input.int_in_range(0..=70)?];
    let lil_toon = input.int_in_range(0..=1)?;
    let shape = Shape([24, 70 - width, 70 - height], controls, lil_toon);
    let (material, mut found, mut texture) = (input.int_in_range(0..=3)?, 0, null_mut());
    // SAFETY: each array is as long as the model says.
    unsafe {
        if material == 3 {
            succeeded(inkhull_face_find(&model, &mut found));
            assert!(found < 2);
            return Ok(());
        }
        let status = inkhull_face_texture_from_model(&model, material, &shape, &mut texture);
        finish(input, status, texture)
    }
}
