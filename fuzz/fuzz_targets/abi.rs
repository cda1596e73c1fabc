//! The bake's C ABI, given any arguments that keep its contract: memory is as long as it is said
//! to be, and not a byte longer, so that the sanitizer sees a stray access.

#![no_main]

use std::ptr::{null, null_mut};

use inkhull_testkit::abi::{self, Mesh, Options, Outputs, Report, Submesh, View};
use inkhull_testkit::abi_model::{self, Model, Part};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let mut caller = Caller {
        input: Unstructured::new(bytes),
        blocks: Vec::new(),
    };
    caller
        .call()
        .expect("input that has run out reads as zeros");
});

const FLOATS: [f32; 12] = [
    0.0,
    1.0,
    -1.0,
    0.5,
    2.0,
    1.000_001,
    -0.0,
    1e-40,
    1e20,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

struct Caller<'a> {
    input: Unstructured<'a>,
    blocks: Vec<Vec<u8>>,
}

impl Caller<'_> {
    /// Mostly a number below `end`, and now and then any at all.
    fn number(&mut self, end: u32) -> Result<u32> {
        match self.input.arbitrary::<u8>()? {
            255 => self.input.arbitrary(),
            byte => Ok(u32::from(byte) % end),
        }
    }

    /// Mostly `sound`, and now and then any number.
    fn mostly(&mut self, sound: u32) -> Result<u32> {
        Ok(sound ^ self.number(1)?)
    }

    /// Mostly the size of `T`, and now and then less.
    fn size<T>(&mut self) -> Result<u32> {
        Ok((size_of::<T>() as u32).saturating_sub(self.number(1)?))
    }

    fn float(&mut self) -> Result<f32> {
        let number = self.number(FLOATS.len() as u32)?;
        Ok(*FLOATS
            .get(number as usize)
            .unwrap_or(&f32::from_bits(number)))
    }

    /// Null, or a copy of `bytes` at any alignment, or as many bytes of an earlier block.
    fn memory(&mut self, bytes: Vec<u8>) -> Result<*const u8> {
        let (choice, shift) = (self.number(32)? as usize, self.number(4)? as usize % 64);
        let earlier = self.blocks.get_mut(choice.wrapping_sub(16));
        if let Some(block) = earlier.filter(|block| block.len() >= shift + bytes.len()) {
            return Ok(block.as_mut_ptr().wrapping_add(shift));
        } else if (12..16).contains(&choice) {
            return Ok(null());
        }
        let mut block = [vec![0; shift], bytes].concat();
        let start = block.as_mut_ptr().wrapping_add(shift);
        self.blocks.push(block);
        Ok(start)
    }

    fn array(&mut self, bytes: usize, filled: bool) -> Result<*const u8> {
        let mut data = Vec::new();
        while filled && data.len() < bytes {
            data.extend(self.float()?.to_ne_bytes());
        }
        data.resize(bytes, 0xa5);
        self.memory(data)
    }

    fn view(&mut self, count: u32, components: u32, filled: bool) -> Result<View> {
        let (format, components) = (self.number(7)?, self.mostly(components)?);
        let element = [4, 2, 1, 1, 2, 2].get(format as usize).unwrap_or(&4) * components.min(4);
        let stride = element.wrapping_add(self.number(20)?) % 256;
        let span = count
            .checked_sub(1)
            .map_or(0, |last| last * stride + element);
        Ok(View {
            data: self.array(span as usize, filled)?,
            stride,
            format,
            components,
        })
    }

    fn call(&mut self) -> Result<()> {
        let count = self.number(24)? % 300;
        match self.number(8)? {
            3 => self.recognise(count),
            4 | 5 => self.model(count),
            6 => self.smooth_colors(count),
            7 => self.decode(count),
            _ => self.bake(count),
        }
    }

    fn smooth_colors(&mut self, count: u32) -> Result<()> {
        let mut array = |size: usize| {
            self.array(size * count as usize, true)
                .map(<*const u8>::cast)
        };
        let (positions, normals, tangents, out) = (array(12)?, array(12)?, array(16)?, array(16)?);
        // SAFETY: each array is null or has `count` elements.
        let call = || unsafe {
            abi::inkhull_smooth_colors(positions, normals, tangents, count, out.cast_mut())
        };
        if self.succeeds(call) {
            for at in 0..4 * count as usize {
                // SAFETY: within the output, which a call that succeeded had.
                assert!((0.0..=1.0).contains(&unsafe { out.add(at).read_unaligned() }));
            }
        }
        Ok(())
    }

    fn decode(&mut self, count: u32) -> Result<()> {
        let encoding = self.number(7)?;
        let (data, normals) = (self.view(count, 4, true)?, self.view(count, 3, true)?);
        let tangents = self.view(count, 4, true)?;
        let out = self.array(12 * count as usize, false)?.cast::<f32>();
        // SAFETY: each view is null or has `count` elements.
        let call = || unsafe {
            abi::inkhull_decode(
                encoding,
                &data,
                &normals,
                &tangents,
                count,
                out.cast_mut(),
                null_mut(),
            )
        };
        if self.succeeds(call) {
            for at in 0..3 * count as usize {
                // SAFETY: within the output, which a call that succeeded had.
                assert!(unsafe { out.add(at).read_unaligned() }.abs() < 2.0);
            }
        }
        Ok(())
    }

    fn recognise(&mut self, count: u32) -> Result<()> {
        unsafe extern "C" {
            fn inkhull_obstacle(_: *const Mesh, _: u32, _: *const View, _: *mut u32) -> i32;
            fn inkhull_recognise(_: *const Mesh, _: u32, _: *const View, _: *mut u32) -> i32;
        }
        let (encoding, components) = (self.number(7)?, 1 + self.number(4)? % 4);
        let ((mesh, _submeshes), data) = (self.mesh(count)?, self.view(count, components, true)?);
        let out = self.array(4, false)?.cast_mut().cast();
        // SAFETY: each view is null or has `count` elements.
        self.succeeds(|| unsafe { inkhull_obstacle(&mesh, encoding, &data, out) });
        let mut found = [self.size::<[u32; 4]>()?, 0, 0, 0];
        // SAFETY: the same, and `found` is as large as its struct.
        self.succeeds(|| unsafe { inkhull_recognise(&mesh, encoding, &data, found.as_mut_ptr()) });
        assert!(found[1] < 4 && found[2] < 2);
        Ok(())
    }

    fn options(&mut self) -> Result<Options> {
        let weld = self.number(3)?;
        Ok(Options {
            size: self.size::<Options>()?,
            method: self.number(4)?,
            encoding: self.number(6)?,
            weld,
            weld_distance: if weld == 2 { self.float()? } else { 0.0 },
        })
    }

    /// A mesh, and the submeshes that it points at.
    fn mesh(&mut self, count: u32) -> Result<(Mesh, Vec<Submesh>)> {
        let index_count = (3 * (self.number(20)? % 100)) ^ (self.number(1)? % 4);
        let index_size = self.number(2)?.wrapping_mul(2).wrapping_add(2) % 9;
        let mut submeshes = Vec::new();
        for _ in 0..self.number(3)? % 8 {
            submeshes.push(Submesh {
                first_index: self.number(8)?,
                index_count: self.number(index_count + 1)?,
                base_vertex: self.number(3)? as i32,
                topology: self.number(6)?,
            });
        }
        let mut indices = Vec::new();
        for _ in 0..index_count {
            let index = u64::from(self.number(count.max(1))?);
            indices.extend(&index.to_le_bytes()[..index_size as usize]);
        }
        let mesh = Mesh {
            size: self.size::<Mesh>()?,
            vertex_count: count,
            indices: self.memory(indices)?,
            index_count,
            index_size,
            submeshes: submeshes.as_ptr(),
            submesh_count: submeshes.len() as u32,
            reserved: self.mostly(0)?,
            positions: self.view(count, 3, true)?,
            normals: self.view(count, 3, true)?,
            tangents: self.view(count, 4, true)?,
            uvs: self.view(count, 2, true)?,
            alpha: self.view(count, 1, false)?,
        };
        Ok((mesh, submeshes))
    }

    fn outputs(&mut self, count: u32) -> Result<Outputs> {
        Ok(Outputs {
            size: self.size::<Outputs>()?,
            reserved: self.mostly(0)?,
            baked: self.view(count, 4, false)?,
            normals: self.view(count, 3, false)?,
            tangents: self.view(count, 4, false)?,
        })
    }

    /// The motion of a skin and a morph, in memory that nothing else overlaps.
    fn motion(&mut self, count: u32) -> Result<Vec<u64>> {
        let mut motion = vec![0; count as usize];
        let counts: Vec<u8> = (0..count)
            .map(|_| Ok(self.number(3)? as u8 % 8))
            .collect::<Result<_>>()?;
        let total = counts.iter().copied().map(u32::from).sum::<u32>() ^ (self.number(1)? % 2);
        let (weights, deltas) = (
            self.array(8 * total as usize, true)?,
            self.view(count, 3, true)?,
        );
        let out = motion.as_mut_ptr();
        // SAFETY: each array is null or has the length that is given for it.
        unsafe {
            self.succeeds(|| {
                abi_model::inkhull_motion_add_skin(
                    out,
                    count,
                    counts.as_ptr(),
                    weights.cast(),
                    total,
                )
            });
            self.succeeds(|| {
                abi_model::inkhull_motion_add_morph(out, count, null(), &deltas, null())
            });
        }
        Ok(motion)
    }

    fn model(&mut self, count: u32) -> Result<()> {
        let (mut given, mut parts) = (Vec::new(), Vec::new());
        for _ in 0..self.number(3)? % 4 {
            given.push((self.mesh(count)?, self.options()?, self.motion(count)?));
        }
        for ((mesh, _), options, motion) in &given {
            let lineless_count = self.number(2)? % 4;
            parts.push(Part {
                size: self.size::<Part>()?,
                geometry: self.number(3)?,
                mesh,
                options,
                to_model: self.array(64, true)?.cast(),
                motion: motion.as_ptr(),
                lineless: self.array(4 * lineless_count as usize, true)?.cast(),
                line: self.view(count, 1, true)?,
                lineless_count,
                reserved: self.mostly(0)?,
            });
        }
        let mut model = Model(null_mut());
        // SAFETY: each pointer is null or has the memory that the structs say.
        let bake = || unsafe {
            abi_model::inkhull_model_bake(parts.as_ptr(), parts.len() as u32, &mut model.0)
        };
        if !self.succeeds(bake) {
            return Ok(());
        }
        for number in 0..parts.len() as u32 {
            let (part, sources, indices) = model.part(number);
            assert!(sources.iter().all(|&source| source < count));
            assert!(
                indices
                    .concat()
                    .iter()
                    .all(|&index| index < part.vertex_count)
            );
            let outputs = self.outputs(part.vertex_count)?;
            // SAFETY: each view is null or has an element for each of the part's vertices.
            self.succeeds(|| unsafe {
                abi_model::inkhull_model_write(model.0, number, &outputs, null_mut())
            });
        }
        Ok(())
    }

    fn bake(&mut self, count: u32) -> Result<()> {
        let (options, (mesh, _submeshes)) = (self.options()?, self.mesh(count)?);
        let outputs = self.outputs(count)?;
        let mut report = Report {
            size: self.size::<Report>()?,
            ..Report::default()
        };
        // SAFETY: each pointer is null or has the memory that the structs say.
        if self.succeeds(|| unsafe { abi::inkhull_bake(&mesh, &options, &outputs, &mut report) }) {
            let left_out =
                report.skipped_vertices + report.unusable_tangents + report.undirected_vertices;
            assert!(report.groups <= count && left_out <= count, "{report:?}");
            assert!(
                report.degenerate_triangles <= report.triangles,
                "{report:?}"
            );
        }
        Ok(())
    }

    /// Makes a call. One that fails must blame an argument, and write nothing.
    fn succeeds(&self, call: impl FnOnce() -> i32) -> bool {
        let before = self.blocks.clone();
        let (status, message) = (call(), abi::last_error());
        assert_eq!(status == abi::OK, message.is_empty());
        if status != abi::OK {
            assert_eq!(status, abi::INVALID_ARGUMENT, "{message}");
            assert!(self.blocks == before, "{message}: memory was written");
        }
        status == abi::OK
    }
}
