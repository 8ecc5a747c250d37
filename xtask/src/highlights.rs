//! Fits a linearly transformed cosine to GGX for each roughness and view (Heitz, Dupuy, Hill and Neubelt 2016),
//! and writes the table that `Highlight` in `lampgrid-frame` describes.

use std::f64::consts::{PI, TAU};

const SIDE: usize = 32;
const SAMPLES_A_SIDE: usize = 24;
/// The sums need more, and are taken only once.
const SUM_SAMPLES_A_SIDE: usize = 128;
const LEAST_ALPHA: f64 = 1e-3;
const LEAST_COSINE: f64 = 0.01;

/// The normal is z, and the eye lies towards +x.
type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit(vector: Vector) -> Vector {
    let length = dot(vector, vector).sqrt();
    vector.map(|it| it / length)
}

/// The middles of a grid's cells: a share, and a direction on half of the circle, as all is symmetric in y.
fn grid(side: usize) -> impl Iterator<Item = (f64, (f64, f64))> {
    let middle = move |step: usize| (step as f64 + 0.5) / side as f64;
    (0..side * side).map(move |cell| (middle(cell / side), (0.5 * TAU * middle(cell % side)).sin_cos()))
}

/// With height-correlated masking, as the renderer has it.
struct Ggx {
    alpha: f64,
    to_eye: Vector,
}

impl Ggx {
    fn halfway(&self, to_light: Vector) -> Vector {
        unit([0, 1, 2].map(|axis| self.to_eye[axis] + to_light[axis]))
    }

    /// The reflectance times the cosine, and the density with which `sample` gives that direction.
    fn value_and_density(&self, to_light: Vector) -> (f64, f64) {
        let squared = self.alpha * self.alpha;
        let half = self.halfway(to_light);
        let spread = squared + (1.0 - squared) * (half[0] * half[0] + half[1] * half[1]);
        let normals = squared / (PI * spread * spread);
        let smith = |cosine: f64| (squared + (1.0 - squared) * cosine * cosine).sqrt();
        let lit = to_light[2].max(0.0);
        let seen = self.to_eye[2];
        let value = 0.5 * normals * lit / (lit * smith(seen) + seen * smith(lit));
        (value, if half[2] > 0.0 { 0.5 * normals / (seen + smith(seen)) } else { 0.0 })
    }

    /// By visible normals (Dupuy and Benyoub 2023).
    fn sample(&self, share: f64, (sine, cosine): (f64, f64)) -> Vector {
        let stretched = unit([self.alpha * self.to_eye[0], 0.0, self.to_eye[2]]);
        let z = (1.0 - share) * (1.0 + stretched[2]) - stretched[2];
        let ring = (1.0 - z * z).sqrt();
        let half =
            unit([self.alpha * (ring * cosine + stretched[0]), self.alpha * ring * sine, z + stretched[2]]);
        [0, 1, 2].map(|axis| 2.0 * dot(half, self.to_eye) * half[axis] - self.to_eye[axis])
    }

    /// The albedo, its part with Schlick's term, and the angle from the normal of the mean direction.
    fn sums(&self) -> [f64; 3] {
        let mut sums = [0.0; 4];
        for (share, turn) in grid(SUM_SAMPLES_A_SIDE) {
            let to_light = self.sample(share, turn);
            let (value, density) = self.value_and_density(to_light);
            let weight = value / density / SUM_SAMPLES_A_SIDE.pow(2) as f64;
            let schlick = (1.0 - dot(self.to_eye, self.halfway(to_light))).powi(5);
            let terms = [1.0, schlick, to_light[0], to_light[2]];
            sums = std::array::from_fn(|index| sums[index] + weight * terms[index]);
        }
        [sums[0], sums[1], sums[2].atan2(sums[3])]
    }
}

/// The logarithms of its widths along x and y, its skew, and its turn from the mean direction in widths.
type Shape = [f64; 4];

/// A cosine lobe under the map `[[xx, 0, xz], [0, yy, 0], [zx, 0, zz]]`.
struct Lobe {
    xx: f64,
    xz: f64,
    yy: f64,
    zx: f64,
    zz: f64,
}

impl Lobe {
    fn new([log_x, log_y, skew, turn]: Shape, mean_angle: f64) -> Self {
        let width = log_x.exp();
        let (sine, cosine) = (mean_angle + turn * width).sin_cos();
        let xx = width * (cosine + skew * sine);
        let zx = width * (skew * cosine - sine);
        Self { xx, xz: sine, yy: log_y.exp(), zx, zz: cosine }
    }

    fn inverse(&self) -> Self {
        let scale = (self.xx * self.zz - self.xz * self.zx).recip();
        Self {
            xx: self.zz * scale,
            xz: -self.xz * scale,
            yy: self.yy.recip(),
            zx: -self.zx * scale,
            zz: self.xx * scale,
        }
    }

    fn map(&self, [x, y, z]: Vector) -> Vector {
        [self.xx * x + self.xz * z, self.yy * y, self.zx * x + self.zz * z]
    }

    /// The density at `direction` of the lobe whose inverse this is.
    fn density_of_inverse(&self, direction: Vector) -> f64 {
        let mapped = self.map(direction);
        let determinant = self.yy * (self.xx * self.zz - self.xz * self.zx);
        mapped[2].max(0.0) * determinant / (PI * dot(mapped, mapped).powi(2))
    }
}

/// The integral of the squared difference, from samples of both.
fn misfit(ggx: &Ggx, albedo: f64, lobe: &Lobe) -> f64 {
    let inverse = lobe.inverse();
    let term = |to_light: Vector| {
        let (value, density) = ggx.value_and_density(to_light);
        let fitted = inverse.density_of_inverse(to_light);
        (value / albedo - fitted).powi(2) / (density + fitted).max(1e-30)
    };
    let both = |(share, (sine, cosine)): (f64, (f64, f64))| {
        let on_cosine = [share.sqrt() * cosine, share.sqrt() * sine, (1.0 - share).sqrt()];
        term(unit(lobe.map(on_cosine))) + term(ggx.sample(share, (sine, cosine)))
    };
    grid(SAMPLES_A_SIDE).map(both).sum()
}

/// Steps along each of the `moves` while that helps, and halves the step when none does.
fn minimised(mut shape: Shape, moves: &[Shape], cost: impl Fn(Shape) -> f64) -> Shape {
    let mut least = cost(shape);
    let mut step = 0.1;
    while step > 2e-3 {
        let before = least;
        for (way, sign) in moves.iter().flat_map(|way| [(way, 1.0), (way, -1.0)]) {
            let tried = std::array::from_fn(|index| shape[index] + sign * step * way[index]);
            let its_cost = cost(tried);
            if its_cost < least {
                least = its_cost;
                shape = tried;
            }
        }
        step *= if least < before { 1.0 } else { 0.5 };
    }
    shape
}

/// The two texels of each view, from head on. Each fit starts from the one before, so that they vary smoothly.
fn column(roughness: f64) -> Vec<[f64; 8]> {
    const EVENLY: [Shape; 1] = [[1.0, 1.0, 0.0, 0.0]];
    const FREELY: [Shape; 4] =
        [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
    let alpha = (roughness * roughness).max(LEAST_ALPHA);
    let mut shape = [alpha.ln(), alpha.ln(), 0.0, 0.0];
    let fit = |row: usize| {
        let cosine = (1.0 - (row as f64 / (SIDE - 1) as f64).powi(2)).max(LEAST_COSINE);
        let ggx = Ggx { alpha, to_eye: [(1.0 - cosine * cosine).sqrt(), 0.0, cosine] };
        let [albedo, grazing, mean_angle] = ggx.sums();
        let (moves, mean_angle) = if row == 0 { (&EVENLY[..], 0.0) } else { (&FREELY[..], mean_angle) };
        shape = minimised(shape, moves, |shape| misfit(&ggx, albedo, &Lobe::new(shape, mean_angle)));
        let Lobe { xx, xz, yy, zx, zz } = Lobe::new(shape, mean_angle).inverse();
        [xx / yy, xz / yy, zx / yy, zz / yy, albedo, grazing, 0.0, 0.0]
    };
    (0..SIDE).map(fit).collect()
}

/// Little-endian floats, row by row.
pub fn table() -> Vec<u8> {
    let columns: Vec<_> = (0..SIDE).map(|step| column(step as f64 / (SIDE - 1) as f64)).collect();
    let numbers = (0..SIDE).flat_map(|row| columns.iter().flat_map(move |column| column[row]));
    numbers.flat_map(|number| (number as f32).to_le_bytes()).collect()
}
