//! Between a mesh's own space and that of its model.

use glam::{DMat3, DMat4, DVec3, Mat4, Vec3};

/// Where a mesh lies in its model. The default is at its origin, unturned.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement(Option<DMat4>);

impl Placement {
    /// `None` if the matrix flattens the mesh. Model space is taken to start at `origin`, so that
    /// floats stay as fine for a model far away as for one nearby.
    pub fn new(to_model: &[f32; 16], origin: Vec3) -> Option<Self> {
        let mut matrix = Mat4::from_cols_array(to_model).as_dmat4();
        matrix.w_axis -= origin.as_dvec3().extend(0.0);
        let placement = Self((matrix != DMat4::IDENTITY).then_some(matrix));
        (placement.linear().determinant() != 0.0).then_some(placement)
    }

    /// Whether the faces' corners run the other way round in the model.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.0.is_some() && self.linear().determinant() < 0.0
    }

    #[inline]
    pub fn point(&self, point: [f32; 3]) -> Vec3 {
        let point = Vec3::from(point);
        let moved = |matrix: &DMat4| (*matrix * point.as_dvec3().extend(1.0)).truncate();
        self.0.as_ref().map_or(point, |to| moved(to).as_vec3())
    }

    /// An offset or a unit normal in the model's space.
    pub fn to_model(self, offset: Vec3) -> Vec3 {
        self.0.map_or(offset, |_| {
            turn(offset, self.linear().inverse().transpose(), self.axes())
        })
    }

    pub fn to_mesh(self, offset: Vec3) -> Vec3 {
        self.0.map_or(offset, |_| {
            turn(offset, self.linear().transpose(), self.axes().inverse())
        })
    }

    fn linear(&self) -> DMat3 {
        self.0.map_or(DMat3::IDENTITY, DMat3::from_mat4)
    }

    fn axes(&self) -> DMat3 {
        let [x, y, z] = [0, 1, 2].map(|axis| unit(self.linear().col(axis)));
        DMat3::from_cols(x, y, z)
    }
}

/// As the shaders' `InkhullOffsetToWorld`. Under non-uniform scale the offset of a smooth surface
/// tilts as a normal does, that of a corner follows the axes, and its length tells which it is.
fn turn(offset: Vec3, smooth: DMat3, corner: DMat3) -> Vec3 {
    let (offset, length) = (offset.as_dvec3(), f64::from(offset.length()));
    let share = ((length - 1.025) / 0.135).clamp(0.0, 1.0);
    let share = share * share * (3.0 - 2.0 * share);
    let direction = unit(smooth * offset) * (1.0 - share) + unit(corner * offset) * share;
    (unit(direction) * length).as_vec3()
}

fn unit(v: DVec3) -> DVec3 {
    v.normalize_or_zero()
}
