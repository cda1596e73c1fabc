//! Baking a test mesh in one line, with normals and tangents repaired.

use glam::Vec3;
use inkhull::{Encoding, Error, Method, Options, Outputs, Report};

use crate::TestMesh;
use crate::reference::shader_decode;

pub const METHODS: [Method; 3] = [Method::Sum, Method::Angle, Method::Even];

/// In the order of their numbers in the C ABI.
pub const ENCODINGS: [Encoding; 6] = [
    Encoding::Color,
    Encoding::TangentSpace,
    Encoding::ObjectSpace,
    Encoding::Octahedral,
    Encoding::Tangent,
    Encoding::Normal,
];

pub fn options(method: Method, encoding: Encoding) -> Options {
    let mut options = Options::default();
    options.method = method;
    options.encoding = encoding;
    options
}

/// All that a bake wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Baked {
    /// The baked channel as a shader reads it; components that were not written are zero.
    pub data: Vec<[f32; 4]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    /// What [`shader_decode`] makes of the three arrays above.
    pub offsets: Vec<Vec3>,
    pub report: Report,
}

/// Bakes to floats. Panics if the bake fails.
pub fn bake(mesh: &TestMesh, options: &Options) -> Baked {
    run(mesh, options, false)
}

/// Bakes to 8-bit colour. Panics if the bake fails.
pub fn bake_color8(mesh: &TestMesh, options: &Options) -> Baked {
    run(mesh, options, true)
}

fn run(mesh: &TestMesh, options: &Options, in_bytes: bool) -> Baked {
    let bake = |outputs: Outputs| inkhull::bake(&mesh.view(), options, outputs);
    Baked::write(mesh.len(), options.encoding, in_bytes, bake)
        .unwrap_or_else(|error| panic!("{}, {options:?}: {error}", mesh.name))
}

impl Baked {
    /// What `bake` writes for `count` vertices, to floats or to bytes.
    pub(crate) fn write(
        count: usize,
        encoding: Encoding,
        in_bytes: bool,
        bake: impl FnOnce(Outputs) -> Result<Report, Error>,
    ) -> Result<Self, Error> {
        let (mut data, mut bytes) = (vec![[0.0; 4]; count], vec![[0u8; 4]; count]);
        // NaN shows a vertex that the bake did not write.
        let (mut normals, mut tangents) = (vec![[f32::NAN; 3]; count], vec![[f32::NAN; 4]; count]);
        let mut outputs = match in_bytes {
            true => Outputs::new(&mut bytes[..]),
            false => Outputs::new(&mut data[..]),
        };
        outputs.normals = Some((&mut normals[..]).into());
        outputs.tangents = Some((&mut tangents[..]).into());
        let report = bake(outputs)?;
        if in_bytes {
            data = Vec::from_iter(bytes.iter().map(|it| it.map(|x| f32::from(x) / 255.0)));
        }
        let decode = |i: usize| shader_decode(encoding, data[i], normals[i], tangents[i]);
        Ok(Self {
            offsets: (0..count).map(decode).collect(),
            data,
            normals,
            tangents,
            report,
        })
    }
}
